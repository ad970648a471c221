<!-- Every row of every table. -->
<report version="1" page="a4">
  <!-- Rows of each table; all of them if it is not set. -->
  <param name="top"/>

  <header><masthead label="FULL PROFILE"/></header>
  <footer><provenance/></footer>

  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>

  <!-- Eight runs fit across a page, so more take several tables. A spreadsheet takes them all. -->
  <if test="$runs > 1">
    <let name="across" value="choose($medium = 'pages' or $medium = 'image', 8, $runs)"/>
    <for-each of="runs" group="floor(($position - 1) div $across)">
      <let name="batch" value="$group"/>
      <heading>Functions in each run, {$unit}<if test="$batch > 0">, continued</if></heading>
      <table of="comparison" top="{$top}" total="yes">
        <column label="Function" value="$label" tooltip="$name"/>
        <column label="Module" value="$module" tone="note" small="yes" drop="1"/>
        <for-each of="runs" where="floor(($position - 1) div $across) = $batch">
          <column label="{shorten($run, 24)}" value="$time"/>
        </for-each>
      </table>
    </for-each>
  </if>

  <for-each of="runs">
    <let name="of-run"><if test="$runs > 1">of <code>{shorten($run, 32)}</code></if></let>

    <heading>Loops {$of-run}</heading>
    <table of="loops" top="{$top}" total="yes">
      <column label="Loop" value="$id" tone="note"/>
      <column label="Function" value="$label" tooltip="$symbol"/>
      <column label="Source lines" value="$location" tone="note" small="yes"/>
      <column label="Level" value="$level" small="yes" drop="3"/>
      <column label="Own" unit="%" value="$exclusive"/>
      <column label="With inner" unit="%" value="$inclusive" drop="2"/>
      <column label="Own" unit="{$unit}" value="$exclusive-time"/>
      <column label="Threads" value="$threads" drop="4"/>
      <column label="Vector" unit="%" value="$vectorization" decimals="0" drop="1"/>
      <if test="$medium = 'screen' or $medium = 'data'">
        <column label="Module" value="$module" hidden="yes"/>
        <for-each of="columns"><column label="{$header}" value="$cell" hidden="yes"/></for-each>
      </if>
    </table>

    <heading>
      {choose($run.listing = 'loops', 'Listed loops by function', 'Functions')} {$of-run}
    </heading>
    <table of="symbols" top="{$top}" total="yes">
      <column label="Function" value="$label" tooltip="$symbol"/>
      <column label="Region" value="first($region, '')" code="yes" tone="note" small="yes" drop="1"/>
      <column label="Module" value="$module" tone="note" small="yes" drop="2"/>
      <column label="Coverage" unit="%" value="$coverage"/>
      <column label="Time" unit="{$unit}" value="$time"/>
      <column label="Slowest thread" unit="{$unit}" value="$slowest-time" drop="3"/>
      <column label="Threads" value="$threads" drop="4"/>
      <column label="Calls" value="$calls" drop="4"/>
      <if test="$medium = 'screen' or $medium = 'data'">
        <for-each of="columns"><column label="{$header}" value="$cell" hidden="yes"/></for-each>
      </if>
    </table>
  </for-each>

  <heading>Findings</heading>
  <findings/>
  <heading>Read with care</heading>
  <caveats/>
  <heading>Is the profile sound?</heading>
  <checks/>
  <facts/>
  <metrics/>
</report>
