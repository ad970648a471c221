<!-- The figure that backs the headline, or that of a kind. Its heading is plain, since the headline
     makes the claim. -->
<part>
  <param name="kind"/>
  <param name="top"/>
  <let name="called-for" of="findings" value="choose(can-draw($figure), $figure)"/>
  <let name="kind" value="first($kind, $called-for, choose($runs > 1, 'builds', 'coverage'))"/>
  <if test="can-draw($kind)">
    <stack>
      <heading level="2">
        <if test="$kind = 'builds' or $kind = 'heatmap'">How the runs compare</if>
        <else test="$kind = 'change'">What got faster, and what slower</else>
        <else test="$kind = 'scaling'">How the run scales</else>
        <else test="$kind = 'vectorization'">How far the hot loops are vectorized</else>
        <else test="$kind = 'gains'">What vectorizing can gain</else>
        <else test="$kind = 'nest'">The hottest loops</else>
        <else test="$kind = 'categories'">Time by kind of code</else>
        <else test="is-heading('Where the time goes')">The hottest code</else>
        <else>Where the time goes<if test="$runs > 1"> in <code>{shorten($run, 32)}</code></if></else>
      </heading>
      <figure kind="{$kind}" top="{$top}"/>
    </stack>
  </if>
</part>
