<!-- A small card for a merge request or a chat: how each build does against the baseline. -->
<report version="1" page="140mm" flow="crop">
  <param name="top" default="3"/>

  <if test="$runs = 1">
    <heading><code>{$run}</code> takes {duration($run.time)}</heading>
    <p>Give several profiles to compare them.</p>
  </if>
  <else>
    <let name="baseline" of="runs" where="$run.is-baseline" value="$run"/>
    <heading>{plural($runs, 'build')} against <code>{$baseline}</code></heading>
    <table of="runs" sort="run.total" order="ascending" highlight="$run.is-best">
      <column label="Build" value="$run"/>
      <column label="Total" unit="{$unit}" value="$run.total" bar="yes" decimals="1"/>
      <column label="Speedup" value="$run.speedup">{speedup($run.speedup)}</column>
      <column label="Fastest in" align="right">
        <let name="wins" of="comparison" where="$is-fastest and $coverage >= 1" sum="1"/>
        {plural($wins, 'hot function')}
      </column>
    </table>

    <for-each of="runs" where="not($run.is-baseline)">
      <heading level="3">Slower in <code>{$run}</code></heading>
      <list>
        <for-each of="comparison" where="$speedup &lt; 0.95 and $coverage >= 1" sort="change"
                  top="{$top}">
          <item>{$label}: from {duration($baseline-time)} to {duration($time)}</item>
          <if test="$is-last and $left-out"><item tone="note">and {$left-out} more</item></if>
        </for-each>
      </list>
    </for-each>
  </else>
  <rule tone="note"/>
  <p tone="note"><include file="parts/signature.xml"/></p>
</report>
