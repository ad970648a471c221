<!-- A line of text that the example templates share. -->
<part>
  <param name="author"/>
  <if test="$author">Prepared by <b>{$author}</b> from</if>
  <else>From</else>
  <if test="$inputs = 1"><code>{$input.name}</code></if>
  <else>{$inputs} profiles</else>
  <if test="$medium = 'pages'"> · page {$page} of {$pages}</if>
</part>
