<!-- The finding, what to fix, and then the figures and tables that the data allows. -->
<report version="1" page="a4">
  <!-- Rows of each figure and table. -->
  <param name="top"/>
  <!-- Rows of each table in HTML. The rest are counted. -->
  <param name="screen-rows" default="2000"/>

  <let name="on-screen" value="$medium = 'screen'"/>
  <let name="in-print" value="$medium = 'pages' or $medium = 'image'"/>
  <let name="rows" value="choose($on-screen, $screen-rows, first($top, 15))"/>

  <header><masthead/></header>
  <footer><provenance/></footer>

  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>

  <heading>What to fix, in order</heading>
  <findings only="actions" top="{choose($on-screen, 0, 10)}"/>

  <heading>Also worth knowing</heading>
  <list>
    <for-each of="findings" where="$rank > 1 and not($action)">
      <item><b>{$claim}.</b> {$text}</item>
    </for-each>
  </list>

  <if test="$runs > 1">
    <chart kind="heatmap" top="{$top}"/>
    <chart kind="heatmap" of="loops" top="{first($top, 10)}"/>
  </if>
  <chart kind="coverage" top="{first($top, 10)}"/>
  <chart kind="balance" top="{first($top, 6)}"/>
  <chart kind="nest" top="{$top}"/>

  <if test="$has-source-root">
    <heading>Source of the hottest loops</heading>
    <for-each of="loops" where="$first-line and $exclusive > 0" group="location" sort="exclusive"
              top="4">
      <for-each of="loops" top="1">
        <heading level="3"><code>{$location}</code> in {$label}</heading>
      </for-each>
      <p tone="note">
        {percent($exclusive)} of profiled time, in
        <if test="$members = 1">loop {$id}.</if>
        <else>{plural($members, 'loop')} compiled from these lines.</else>
      </p>
      <for-each of="loops" top="1"><source lines="20"/></for-each>
    </for-each>
  </if>

  <if test="$runs > 1">
    <heading>Functions in each run, {$unit}</heading>
    <table of="comparison" top="{$rows}" total="yes">
      <column label="Function" value="$label" tooltip="$name"/>
      <column label="Module" value="$module" tone="note" small="yes" drop="1"/>
      <for-each of="runs"><column label="{shorten($run, 24)}" value="$time"/></for-each>
    </table>

    <if test="$on-screen">
      <heading>Loops in each run, {$unit}</heading>
      <table of="compared-loops" top="{$rows}">
        <column label="Source lines" value="$location"/>
        <column label="Function" value="$function"/>
        <for-each of="runs"><column label="{shorten($run, 24)}" value="$time"/></for-each>
        <for-each of="runs">
          <column label="Vectorized in {shorten($run, 24)}" unit="%" value="$vectorization"
                  hidden="yes"/>
        </for-each>
      </table>

      <for-each of="inputs" where="$input.runs > 1">
        <heading>Every row of <code>{shorten($input.name, 48)}</code></heading>
        <table of="input-rows" top="{$rows}">
          <column label="Function" value="$name" tooltip="$symbol"/>
          <column label="Region" value="$region" tone="note" small="yes"/>
          <column label="Module" value="$module" tone="note" small="yes"/>
          <for-each of="columns">
            <let name="is-first" value="$position = 1"/>
            <for-each of="runs">
              <column label="{$header}, {shorten($run, 24)}" value="$cell"
                      hidden="{not($is-first)}"/>
            </for-each>
          </for-each>
        </table>
      </for-each>
    </if>
  </if>

  <!-- On paper a comparison has the tables above; on screen each run with loops has its own too. -->
  <for-each of="runs" where="$runs = 1 or ($on-screen and ($run.loops or $input.runs = 1))" top="16">
    <let name="of-run"><if test="$runs > 1">of <code>{shorten($run, 32)}</code></if></let>

    <!-- In print the coverage figure has the first of these rows already. -->
    <if test="$run.listing != 'loops' and
              ($medium = 'text' or ($in-print and not($run.loops) and $run.functions > 10))">
      <heading>Hottest functions</heading>
      <table of="functions" top="{$rows}" total="yes" highlight="$is-finding">
        <column label="Function" value="$label" tooltip="$name"/>
        <column label="Module" value="$module" tone="note" small="yes" drop="2"/>
        <column label="Symbols" value="$symbols" drop="3"/>
        <column label="Loops" value="choose($run.loops, $loops)" sum="yes" drop="3"/>
        <column label="Threads" value="$threads" drop="4"/>
        <column label="Time" unit="{$unit}" value="$time" drop="1"/>
        <column label="Coverage" unit="%" value="$coverage"/>
      </table>
    </if>

    <if test="$run.listing != 'loops' and $on-screen">
      <heading>{choose($run.loops, 'Functions and their loops', 'Functions')} {$of-run}</heading>
      <table of="tree" top="{$rows}">
        <column label="Name" tooltip="choose(not(has($id)), $symbol)">
          {$name} <if test="$region and not(has($id))"><code>{$region}</code></if>
        </column>
        <column label="Source lines" value="$location" tone="note" small="yes"/>
        <column label="Module" value="choose(has($id), '', $module)" code="yes"
                tone="note" small="yes"/>
        <column label="Coverage with inner loops" unit="%" value="$inclusive" bar="yes"/>
        <column label="Time" unit="{$unit}" value="$inclusive-time"/>
        <column label="Own coverage" unit="%" value="$exclusive"/>
        <for-each of="columns"><column label="{$header}" value="$cell" hidden="yes"/></for-each>
      </table>
    </if>

    <heading>{choose($on-screen, 'Loops', 'Hottest loops')} {$of-run}</heading>
    <table of="loops" top="{$rows}" total="yes">
      <column label="Loop" value="$id" tone="note"/>
      <column label="Function" value="$label" tooltip="$symbol"/>
      <column label="Source lines" value="$location" tone="note" small="yes" drop="1"/>
      <column label="Module" value="$module" hidden="yes"/>
      <column label="Level" value="$level" small="yes" drop="4"/>
      <column label="Own coverage" unit="%" value="$exclusive" bar="{$on-screen}"/>
      <column label="Own time" unit="{$unit}" value="$exclusive-time" drop="2"/>
      <column label="Vector ratio" unit="%" value="$vectorization" decimals="0" drop="3"/>
      <column label="Vector use" unit="%" value="$vector-length" decimals="0" drop="5"/>
      <if test="$on-screen">
        <for-each of="columns"><column label="{$header}" value="$cell" hidden="yes"/></for-each>
      </if>
    </table>

    <if test="$on-screen and $run.listing = 'loops'">
      <heading>Listed loops by function {$of-run}</heading>
      <table of="tree" top="{$rows}">
        <column label="Name" value="$name"/>
        <column label="Source lines" value="$location" tone="note" small="yes"/>
        <column label="Coverage with inner loops" unit="%" value="$inclusive" bar="yes"/>
        <column label="Own coverage" unit="%" value="$exclusive"/>
      </table>
    </if>

    <if test="$is-last and $left-out">
      <p tone="note">The tables of {plural($left-out, 'more run')} are not shown.</p>
    </if>
  </for-each>

  <let name="differences" of="facts" where="$differs and $name != 'Date'" sum="1"/>
  <if test="$runs > 1 and ($differences or not($in-print))">
    <heading>{choose($differences, 'How the runs differ', 'The runs')}</heading>
    <table of="runs" top="{choose($on-screen, $rows, 16)}">
      <column label="Run" value="$run"/>
      <column label="Total" unit="{$unit}" value="$run.total"/>
      <column label="Speedup" value="$run.speedup">
        {choose($run.is-baseline, 'baseline', speedup($run.speedup))}
      </column>
      <for-each of="facts"
                where="$differs and not(contains('Flags Date Application', $name))">
        <column label="{$name}" value="$value" wrap="{$name = 'Machine'}" drop="1"/>
      </for-each>
      <column label="Flags that not all share" value="$run.own-flags" wrap="yes" small="yes"/>
    </table>
  </if>

  <let name="known-facts" of="facts" where="not($differs) and $name != 'Threads'" sum="1"/>
  <if test="$known-facts > 1">
    <heading>{choose($runs = 1, 'The run', 'What the runs share')}</heading>
    <table of="facts" where="not($differs)">
      <column value="$name" tone="note"/>
      <column wrap="yes">
        <if test="$name = 'Flags'"><code>{shorten($value, 600)}</code></if>
        <else>{$value}</else>
      </column>
    </table>
  </if>

  <if test="$on-screen">
    <heading>Global metrics</heading>
    <table of="metrics">
      <column label="Metric" value="$name"/>
      <for-each of="runs"><column label="{shorten($run, 24)}" value="$value"/></for-each>
    </table>
  </if>

  <row>
    <stack weight="3">
      <heading>Read with care</heading>
      <caveats/>
    </stack>
    <stack weight="2">
      <heading>Is the profile sound?</heading>
      <checks/>
    </stack>
  </row>
</report>
