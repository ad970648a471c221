<!-- The lines at the foot of a page: what was read, its hash, and the page's number. -->
<part>
  <rule tone="note"/>
  <row>
    <p tone="note" weight="7">
      <if test="$inputs = 1">
        Source: {$input.format}, <code>{shorten($input.name, 48)}</code>,
        <if test="$runs > 1">{plural($runs, 'run')}.</if>
        <else test="$run.loops > 0">
          {plural($run.loops, 'loop')} and {plural($run.functions, 'function')}.
        </else>
        <else>{plural($run.functions, 'function')}.</else>
        <if test="$input.sha256"><br/>SHA-256 <code>{$input.sha256}</code></if>
      </if>
      <else>
        Sources<if test="$input.sha256">, with the start of their SHA-256</if>:
        <for-each of="inputs" top="4">
          <code>{shorten($input.name, 32)}</code>
          <if test="$input.sha256">(<code>{substring($input.sha256, 1, 12)}</code>)</if>
          <if test="not($is-last)">·</if>
          <else test="$left-out">and {$left-out} more</else>
        </for-each>
      </else>
    </p>
    <p tone="note" align="right">
      <if test="$medium != 'terminal'"><b>perfplate</b></if>
      <if test="$medium = 'pages'"><br/>Page {$page} of {$pages}</if>
    </p>
  </row>
</part>
