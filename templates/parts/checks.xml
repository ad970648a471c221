<!-- ONE View's own checks that a profile is sound. Other profilers have none. -->
<part>
  <table of="checks">
    <let name="verdict" value="choose($result = 'fail', 'accent', choose($result = 'unknown', 'note'))"/>
    <column tone="{$verdict}">
      <b>{choose($result = 'pass', '✓', choose($result = 'fail', '×', '?'))}</b>
    </column>
    <column wrap="yes" value="$label"/>
    <column align="right" tone="{$verdict}">
      <if test="$result = 'unknown'">{first($value, 'not known')}</if>
      <else><b>{$value}</b></else>
    </column>
  </table>
</part>
