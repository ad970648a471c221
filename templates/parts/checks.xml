<!-- ONE View's own checks that a profile is sound. Other profilers have none. -->
<part>
  <!-- Failures come first, so that a page that folds the table keeps them. -->
  <table of="checks" sort="$result = 'fail'">
    <let name="verdict" value="choose($result = 'fail', 'accent', choose($result = 'unknown', 'note'))"/>
    <column tone="{$verdict}">
      <b>{choose($result = 'pass', '✓', choose($result = 'fail', '×', '?'))}</b>
    </column>
    <column value="$label" weight="1" wrap="yes"/>
    <column align="right" tone="{$verdict}">
      <if test="$result = 'unknown'">{first($value, 'not known')}</if>
      <else><b>{shorten($value, 24)}</b></else>
    </column>
  </table>
</part>
