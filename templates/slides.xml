<!-- A 16:9 deck: the finding first, and then one finding and one figure a slide. -->
<report version="1" page="slide" flow="fit">
  <!-- Rows of each figure. -->
  <param name="top" default="8"/>

  <footer>
    <row>
      <p tone="note" weight="8">
        <if test="$inputs = 1">{$input.format}, <code>{shorten($input.name, 30)}</code></if>
        <else>{plural($inputs, 'profile')}</else>
      </p>
      <logo height="22" align="right"/>
      <if test="$medium = 'pages'"><p tone="note" align="right">{$page}</p></if>
    </row>
  </footer>

  <rule tone="accent"/>
  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>

  <!-- Each kind of figure is shown once, under the first finding that calls for it. -->
  <for-each of="findings" where="can-draw($figure)" group="figure">
    <for-each of="findings" top="1">
      <page-break/>
      <heading>{choose($rank = 1, figure-title($figure), $claim)}</heading>
      <figure kind="{$figure}" top="{$top}"/>
    </for-each>
  </for-each>

  <let name="overview" value="choose($runs > 1, 'heatmap', 'coverage')"/>
  <let name="is-shown" of="findings" where="$figure = $overview" sum="1"/>
  <if test="not($is-shown) and can-draw($overview)">
    <page-break/>
    <heading>{figure-title($overview)}</heading>
    <figure kind="{$overview}" top="{$top}"/>
  </if>

  <let name="actions" of="findings" where="$action" sum="1"/>
  <if test="$actions">
    <page-break/>
    <heading>What to fix, in order</heading>
    <table of="findings" where="$action" top="6" highlight="$position = 1">
      <column value="$position"/>
      <column label="Action" wrap="yes" value="$action"/>
      <column label="Basis" value="$basis" tone="note" drop="1"/>
      <column label="Best speedup" value="$speedup"><b>{speedup($speedup)}</b></column>
    </table>
  </if>

  <let name="warnings" of="caveats" sum="1"/>
  <if test="$warnings">
    <page-break/>
    <heading>Read with care</heading>
    <caveats top="5"/>
  </if>
</report>
