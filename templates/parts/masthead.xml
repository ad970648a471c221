<!-- The line at the head of a page: what this is, what it is about, and the theme's logo. -->
<part>
  <param name="label" default="PERFORMANCE REPORT"/>
  <row>
    <p tone="accent" weight="2">{$label}</p>
    <p tone="note" align="right" weight="4">
      <if test="$run.application"><code>{shorten($run.application, 40)}</code> · </if>
      <if test="$runs = 1"><code>{shorten($run, 32)}</code></if>
      <else>{plural($runs, 'run')}</else>
      <if test="$date"> · {substring($date, 1, 10)}</if>
    </p>
    <logo height="14" align="right"/>
  </row>
  <rule/>
</part>
