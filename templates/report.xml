<!-- The finding, what to fix, and then the figures and tables that the data allows. -->
<report version="1" page="a4">
  <!-- Rows of each figure and table. -->
  <param name="top"/>
  <!-- Rows of each table in HTML. The rest are counted. -->
  <param name="screen-rows" default="2000"/>

  <let name="on-screen" value="$medium = 'screen'"/>

  <header><masthead/></header>
  <footer><provenance/></footer>

  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>
  <spread/>
  <main-chart top="{first($top, choose($runs > 1 or not($run.loops), 10, 6))}"/>

  <heading>What to fix, in order</heading>
  <findings only="actions" top="{choose($on-screen, 0, choose($medium = 'terminal', 5, 8))}"/>

  <heading>Also worth knowing</heading>
  <list>
    <for-each of="findings" where="$rank > 1 and not($action)">
      <item><b>{$claim}.</b> {$text}</item>
    </for-each>
  </list>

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

  <!-- A terminal gets a summary. -->
  <if test="$medium = 'terminal'">
    <chart kind="{choose($runs > 1, 'heatmap', 'coverage')}" top="{first($top, 8)}" once="yes"/>
    <hot-source/>
    <p tone="note">For every figure, add <code>-o report.html</code> or <code>-o report.pdf</code>.</p>
  </if>
  <else>
    <let name="kinds-of-code" of="categories" where="$coverage >= 0.5" sum="1"/>
    <if test="$runs > 1">
      <chart kind="{choose($is-scaling-study, 'scaling', 'builds')}" top="{$top}" once="yes"/>
      <chart kind="heatmap" top="{$top}" once="yes"/>
      <if test="not($is-scaling-study)"><chart kind="change" top="{first($top, 8)}" once="yes"/></if>
      <chart kind="heatmap" of="loops" top="{first($top, 8)}"/>
      <if test="not($is-scaling-study)">
        <chart kind="heatmap" of="loops" show="vectorization" top="{first($top, 8)}"/>
      </if>
      <if test="$kinds-of-code > 1"><chart kind="categories" once="yes"/></if>
      <heading>One run in detail: {shorten($run, 40)}</heading>
    </if>

    <!-- These show one run. -->
    <let name="section" value="choose($runs > 1, 3, 2)"/>
    <chart kind="coverage" top="{first($top, 10)}" level="{$section}" once="yes"/>
    <if test="$kinds-of-code > 1"><chart kind="categories" once="yes"/></if>
    <chart kind="balance" top="{first($top, 6)}" level="{$section}" once="yes"/>
    <chart kind="nest" top="{first($top, 4)}" level="{$section}" once="yes"/>
    <hot-source level="{$section}"/>
    <chart kind="vectorization" top="{first($top, 8)}" level="{$section}" once="yes"/>
    <chart kind="gains" top="{first($top, 6)}" level="{$section}" once="yes"/>
    <strides top="{first($top, 8)}" level="{$section}"/>

    <!-- HTML, .csv and .tex get the rows behind the figures. Others get a table where it adds some. -->
    <let name="wants-rows" value="$on-screen or $medium = 'data'"/>
    <let name="rows" value="choose($on-screen, $screen-rows, first($top, choose($run.loops, 12, 20)))"/>

    <if test="$runs > 1 and $wants-rows">
      <heading>Functions in each run, {$unit}</heading>
      <table of="comparison" top="{$rows}" total="yes">
        <column label="Function" value="$label" tooltip="$name"/>
        <column label="Module" value="$module" tone="note" small="yes" drop="1"/>
        <for-each of="runs"><column label="{shorten($run, 24)}" value="$time"/></for-each>
      </table>

      <heading>Loops in each run, {$unit}</heading>
      <table of="compared-loops" top="{$rows}">
        <column label="Source lines" value="$location"/>
        <column label="Function" value="$function" drop="1"/>
        <for-each of="runs"><column label="{shorten($run, 24)}" value="$time"/></for-each>
        <for-each of="runs">
          <column label="Vectorized in {shorten($run, 24)}" unit="%" value="$vectorization"
                  hidden="yes"/>
        </for-each>
      </table>
    </if>

    <for-each of="inputs" where="$on-screen and $input.runs > 1">
      <heading>Every row of <code>{shorten($input.name, 48)}</code></heading>
      <table of="input-rows" top="{$rows}">
        <column label="Function" value="$name" tooltip="$symbol"/>
        <column label="Region" value="first($region, '')" code="yes" tone="note" small="yes" drop="1"/>
        <column label="Module" value="$module" tone="note" small="yes" drop="2"/>
        <for-each of="columns">
          <let name="is-first" value="$position = 1"/>
          <for-each of="runs">
            <column label="{$header}, {shorten($run, 24)}" value="$cell" hidden="{not($is-first)}"/>
          </for-each>
        </for-each>
      </table>
    </for-each>

    <for-each of="runs" where="$runs = 1 or ($on-screen and ($run.loops or $input.runs = 1))" top="16">
      <let name="of-run"><if test="$runs > 1">of <code>{shorten($run, 32)}</code></if></let>

      <let name="has-more" of="functions" top="15"
           sum="$calls or $with-callees or ($position = 15 and $coverage >= 1)"/>
      <if test="$on-screen and $run.listing != 'loops'">
        <heading>{choose($run.loops, 'Functions and their loops', 'Functions')} {$of-run}</heading>
        <table of="tree" top="{$rows}">
          <column label="Name" tooltip="choose(not(has($id)), $symbol)">
            {$name} <if test="$region and not(has($id))"><code>{$region}</code></if>
          </column>
          <column label="Source lines" value="$nest-location" tone="note" small="yes" drop="1"/>
          <column label="Module" value="choose(has($id), '', $module)" code="yes" tone="note"
                  small="yes" drop="3"/>
          <column label="{choose($run.loops, 'Coverage with inner loops', 'Coverage')}" unit="%"
                  value="$inclusive" bar="yes"/>
          <column label="{choose($unit = 's', 'Time', 'Cost')}" unit="{$unit}" value="$inclusive-time"/>
          <column label="Own coverage" unit="%" value="choose($run.loops, $exclusive)" decimals="2"
                  drop="2"/>
          <for-each of="columns"><column label="{$header}" value="$cell" hidden="yes"/></for-each>
        </table>
      </if>
      <else test="$run.listing != 'loops' and ($wants-rows or (not($run.loops) and $has-more))">
        <heading>Hottest functions</heading>
        <table of="functions" top="{$rows}" total="yes" highlight="$is-finding">
          <column label="Function" value="$label" tooltip="$name"/>
          <column label="Module" value="$module" tone="note" small="yes" drop="2"/>
          <column label="Symbols" value="choose($run.symbols > $run.functions, $symbols)" sum="yes"
                  drop="3"/>
          <column label="Loops" value="choose($run.loops, $loops)" sum="yes" drop="3"/>
          <column label="Threads" value="$threads" drop="4"/>
          <column label="Calls" value="$calls" sum="no" drop="4"/>
          <column label="With callees" unit="%" value="$with-callees" drop="3"/>
          <column label="{choose($unit = 's', 'Time', 'Cost')}" unit="{$unit}" value="$time" drop="1"/>
          <column label="Coverage" unit="%" value="$coverage"/>
        </table>
      </else>

      <if test="$wants-rows or ($run.loops > 5 and not(can-draw('vectorization')))">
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
          <for-each of="columns" where="$on-screen">
            <column label="{$header}" value="$cell" hidden="yes"/>
          </for-each>
        </table>
      </if>

      <if test="$on-screen and $run.listing = 'loops'">
        <heading>Listed loops by function {$of-run}</heading>
        <table of="tree" top="{$rows}">
          <column label="Name" value="$name"/>
          <column label="Source lines" value="$location" tone="note" small="yes" drop="1"/>
          <column label="Coverage with inner loops" unit="%" value="$inclusive" bar="yes"/>
          <column label="Own coverage" unit="%" value="$exclusive" drop="2"/>
        </table>
      </if>

      <if test="$is-last and $left-out">
        <p tone="note">The tables of {plural($left-out, 'more run')} are not shown.</p>
      </if>
    </for-each>

    <facts/>
    <metrics/>
  </else>
</report>
