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

  <!-- Of the figures that no finding calls for, those that give an overview. -->
  <let name="overviews">
    <if test="$is-scaling-study">scaling heatmap</if>
    <else test="$runs = 2">builds change heatmap</else>
    <else test="$runs > 2">builds heatmap</else>
    <else>coverage nest categories</else>
  </let>
  <for-each of="figures" where="contains($overviews, $name)">
    <let name="is-shown" of="findings" where="$figure = $name" sum="1"/>
    <if test="not($is-shown)">
      <page-break/>
      <heading>{figure-title($name)}</heading>
      <figure kind="{$name}" top="{$top}"/>
    </if>
  </for-each>

  <let name="actions" of="findings" where="$action" sum="1"/>
  <let name="warnings" of="caveats" sum="1"/>
  <if test="$actions">
    <page-break/>
    <heading>What to fix, in order</heading>
    <table of="findings" where="$action" top="5" highlight="$position = 1">
      <column value="$position"/>
      <column label="Action" wrap="yes"><b>{$action}</b></column>
      <column label="Evidence" wrap="yes" tone="note" drop="1">
        {choose($actions > 3, $basis, first($evidence, $basis))}
      </column>
      <column label="At most" value="$speedup"><b>{speedup($speedup)}</b></column>
    </table>
  </if>

  <!-- A few caveats share the last slide. -->
  <if test="$warnings">
    <if test="$actions = 0 or $actions + $warnings > 5"><page-break/></if>
    <heading>Read with care</heading>
    <caveats top="5"/>
  </if>
</report>
