<!-- The findings in order, each with its evidence and the most that acting on it can gain. -->
<part>
  <param name="top"/>
  <table of="findings" top="{$top}" highlight="$rank = 1 and $action">
    <let name="emphasis" value="choose($rank = 1 and $action, 'accent')"/>
    <column value="$rank" tone="{$emphasis}"><b>{$rank}</b></column>
    <column label="Finding" wrap="yes" tone="{$emphasis}">
      <b>{first($action, $claim)}</b>
      <if test="$place"><br/>{$place}</if>
    </column>
    <column label="Evidence" wrap="yes" drop="1"><b>{$basis}.</b> {first($evidence, $text)}</column>
    <column label="Saves at most" value="$saved-time" tone="{$emphasis}" drop="2">
      {duration($saved-time)}
    </column>
    <column label="Best speedup" value="$speedup" tone="{$emphasis}">
      <b><if test="$lower-speedup">{fixed($lower-speedup, 2)}–</if>{speedup($speedup)}</b>
    </column>
  </table>
</part>
