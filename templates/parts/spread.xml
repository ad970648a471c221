<!-- How the times of a stability report's repeats are spread, or nothing without repeats. -->
<part>
  <let name="count" of="repeats" sum="1"/>
  <let name="least" of="repeats" sort="time" order="ascending" value="$time"/>
  <let name="most" of="repeats" sort="time" value="$time"/>
  <if test="$count > 3 and $most > $least">
    <stack>
      <let name="step" value="($most - $least) div 5"/>
      <let name="places" value="choose($step >= 0.02, 2, choose($step >= 0.002, 3, 4))"/>
      <if test="$scale != 'slide'"><heading level="2">How the {$count} repeats are spread</heading></if>
      <table of="repeats" group="min(floor(($time - $least) div $step), 4)" sort="group"
             order="ascending" data="no">
        <let name="from" value="$least + $group * $step"/>
        <column label="Run time" unit="{$unit}">
          {fixed($from, $places)} to {fixed($from + $step, $places)}
        </column>
        <column label="Repeats" value="$members" bar="yes"/>
      </table>
    </stack>
  </if>
</part>
