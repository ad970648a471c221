<!-- The memory accesses of the hottest loops, or nothing if the profile has no strides. -->
<part>
  <param name="top" default="8"/>
  <param name="level" default="2"/>
  <let name="known" of="loops" where="has($stride-1) and $exclusive > 0" sum="1"/>
  <if test="$known">
    <stack>
      <let name="irregular" of="loops" where="$stride-n or $stride-unknown or $stride-indirect"
           sum="$exclusive"/>
      <heading level="{$level}">
        <if test="$irregular >= 0.5">
          Loops with long, unknown or indirect strides take {rough-percent($irregular)} of {$run.base}
        </if>
        <else>Memory accesses of the hottest loops</else>
      </heading>
      <p tone="note">
        Each loop's accesses by stride. Strides of 0 and 1 make the best use of the cache.
      </p>
      <table of="loops" where="has($stride-1) and $exclusive > 0" top="{$top}" data="no">
        <column label="Loop" value="$id" tone="note"/>
        <column label="Function" value="$label" tooltip="$symbol"/>
        <column label="Source lines" value="$location" missing="no source" tone="note" small="yes"
                drop="1"/>
        <column label="Coverage" unit="%" value="$exclusive" sum="no"/>
        <column label="Stride 0" value="$stride-0"/>
        <column label="Stride 1" value="$stride-1"/>
        <column label="Long" value="$stride-n" tone="{choose($stride-n, 'accent', 'note')}"/>
        <column label="Unknown" value="$stride-unknown"
                tone="{choose($stride-unknown, 'accent', 'note')}"/>
        <column label="Indirect" value="$stride-indirect"
                tone="{choose($stride-indirect, 'accent', 'note')}"/>
        <column label="Efficiency" unit="%" value="$array-access" decimals="0" drop="2"/>
      </table>
    </stack>
  </if>
</part>
