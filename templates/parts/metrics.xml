<!-- ONE View's global metrics. In print, one run's stand in two halves, and of several runs' only
     those that differ are shown. -->
<part>
  <let name="in-print" value="$medium = 'pages' or $medium = 'image'"/>
  <let name="shows-all" value="$runs = 1 or not($in-print)"/>
  <let name="count" of="metrics" where="$shows-all or $differs" sum="1"/>
  <if test="$count">
    <heading level="2">
      ONE View's global metrics<if test="not($shows-all)">, where the runs differ</if>
    </heading>
    <row>
      <for-each of="metrics" where="$shows-all or $differs"
                group="$in-print and $runs = 1 and $position > ceiling($count div 2)">
        <table of="metrics">
          <column label="Metric" value="$name" wrap="yes"/>
          <for-each of="runs" top="{choose($in-print, 6)}">
            <column label="{choose($runs > 1, shorten($run, 24), 'Value')}" value="$value">
              {fixed($value, choose(contains($name, 'Nb '), 0, 2))}
            </column>
          </for-each>
        </table>
      </for-each>
    </row>
    <if test="$in-print and $runs > 6">
      <p tone="note">The metrics of {plural($runs - 6, 'more run')} are not shown.</p>
    </if>
  </if>
</part>
