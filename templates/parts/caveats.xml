<!-- What a reader should know before trusting the numbers, most important first. -->
<part>
  <param name="top"/>
  <list bullets="no">
    <for-each of="caveats" top="{$top}">
      <item>{$text}</item>
      <if test="$is-last and $left-out">
        <item tone="note">{plural($left-out, 'more caveat is', 'more caveats are')} not shown.</item>
      </if>
    </for-each>
  </list>
</part>
