<!-- The line at the head of a page: what this is, what it is about, and the theme's logo. -->
<part>
  <param name="label" default="PERFORMANCE REPORT"/>
  <row>
    <p tone="accent" weight="2">{$label}</p>
    <p tone="note" align="right" weight="4">
      <let name="subject" value="first($run.application, choose($inputs = 1, $input.name))"/>
      <if test="$subject"><code>{shorten($subject, 36)}</code></if>
      <if test="$subject and $inputs > 1">and {plural($runs - 1, 'other run')}</if>
      <else test="$runs > 1"><if test="$subject">·</if> {plural($runs, 'run')}</else>
      <else test="$run.is-named">· <code>{shorten($run, 24)}</code></else>
      <if test="$date"> · {substring($date, 1, 10)}</if>
    </p>
    <logo height="14" align="right"/>
  </row>
  <rule/>
</part>
