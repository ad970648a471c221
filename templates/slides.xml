<!-- A 16:9 deck, with one finding and one figure a slide. -->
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

  <!-- A title slide, for the user's title or for a first finding that has no figure. -->
  <let name="has-figure" of="findings" value="can-draw($figure)"/>
  <let name="has-title-slide" value="$user-title or not($has-figure)"/>
  <if test="$has-title-slide">
    <rule tone="accent"/>
    <heading>{$headline}</heading>
    <p tone="lead">{$lead}</p>
    <stack spare="yes"><spread/></stack>
    <stack spare="yes"><key-figures/></stack>
  </if>

  <!-- Each kind of figure is shown once, under the first finding that calls for it. Where it has
       few rows, the finding's own sentences and numbers fill the slide. -->
  <for-each of="findings" where="can-draw($figure)" group="figure">
    <for-each of="findings" top="1">
      <page-break/>
      <!-- The gains add up over all loops, and a later finding is on only some of them. -->
      <if test="$figure = 'gains' and $rank > 1"><heading>{figure-title($figure)}</heading></if>
      <else>
        <heading>{$claim}</heading>
        <stack spare="yes"><p tone="lead">{$text}</p></stack>
      </else>
      <figure kind="{$figure}" top="{$top}"/>
      <if test="$rank = 1 and not($has-title-slide)"><stack spare="yes"><key-figures/></stack></if>
    </for-each>
  </for-each>

  <!-- Of the figures that no finding calls for, those that give an overview. -->
  <let name="kinds-of-code" of="categories" where="$coverage >= 2" sum="1"/>
  <let name="overviews">
    <if test="$is-scaling-study">scaling heatmap</if>
    <else test="$runs > 1">heatmap {choose($runs = 2, 'change', 'builds')}</else>
    <else>coverage nest <if test="$kinds-of-code > 1">categories</if></else>
  </let>
  <for-each of="figures" where="contains($overviews, $name)">
    <let name="is-shown" of="findings" where="$figure = $name" sum="1"/>
    <if test="not($is-shown)">
      <page-break/>
      <chart kind="{$name}" top="{$top}" level="1"/>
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
      <column label="Evidence" wrap="yes" tone="note" drop="1">{first($evidence, $basis)}</column>
      <column label="Speedup" value="$speedup" missing="unknown">
        <b>≤ {speedup($speedup)}</b>
      </column>
    </table>
  </if>

  <!-- A few caveats share that slide. -->
  <if test="$warnings and ($actions = 0 or 2 * $actions + $warnings > 6)">
    <page-break/>
    <heading>Read with care</heading>
    <row>
      <caveats top="6"/>
      <if test="$warnings &lt;= 4 and $runs = 1"><checks/></if>
    </row>
  </if>
  <else>
    <stack>
      <heading level="2">Read with care</heading>
      <caveats/>
    </stack>
    <stack spare="yes">
      <heading level="2">Is the profile sound?</heading>
      <checks/>
    </stack>
  </else>
  <if test="not($has-title-slide)"><stack spare="yes"><key-figures/></stack></if>
</report>
