<!-- The findings in order, each with its evidence and the most that acting on it can gain. -->
<part>
  <param name="top"/>
  <param name="only"/>
  <table of="findings" where="$action or not($only)" top="{$top}" highlight="$rank = 1 and $action">
    <let name="emphasis" value="choose($rank = 1 and $action, 'accent')"/>
    <column value="$position" tone="{$emphasis}"><b>{$position}</b></column>
    <column label="{choose($only, 'Action', 'Finding')}" wrap="yes" tone="{$emphasis}">
      <b>{first($action, $claim)}</b>
      <if test="$place"><br/>{$place}</if>
    </column>
    <column label="Evidence" wrap="yes" drop="1"><b>{$basis}.</b> {first($evidence, $text)}</column>
    <column label="Saves at most" value="$saved-time" missing="unknown" tone="{$emphasis}" drop="2">
      {duration($saved-time)}
    </column>
    <column label="Best speedup" value="$speedup" missing="unknown" tone="{$emphasis}">
      <b><if test="$lower-speedup">{fixed($lower-speedup, 2)}–</if>{speedup($speedup)}</b>
    </column>
  </table>
</part>
