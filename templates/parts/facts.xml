<!-- What was run, with which compiler and on which machine; and how several runs differ in that. -->
<part>
  <let name="in-print" value="$medium = 'pages' or $medium = 'image'"/>
  <let name="longest-flags" value="choose($medium = 'screen', 4000, 320)"/>

  <let name="differences" of="facts" where="$differs and not(contains('Date Application', $name))"
       sum="1"/>
  <if test="$runs > 1 and ($differences or $medium = 'data')">
    <heading level="2">{choose($differences, 'How the runs differ', 'The runs')}</heading>
    <table of="runs" top="{choose($in-print, 16)}">
      <column label="Run" value="$run"/>
      <column label="Total" unit="{$unit}" value="$run.total"/>
      <column label="Speedup" value="$run.speedup">
        {choose($run.is-baseline, 'baseline', speedup($run.speedup))}
      </column>
      <for-each of="facts" where="$differs and not(contains('Flags Date Application', $name))">
        <column label="{$name}" value="$value" wrap="{$name = 'Machine'}" drop="1"/>
      </for-each>
      <column label="Flags that not all share" value="shorten($run.own-flags, $longest-flags)"
              code="yes" wrap="yes" small="yes"/>
    </table>
  </if>

  <let name="count" of="facts" where="not($differs) and $name != 'Flags'" sum="1"/>
  <let name="flags" of="facts" where="not($differs) and $name = 'Flags'" value="$value"/>
  <if test="$count > 2 or $flags">
    <heading level="2">{choose($runs = 1, 'The run', 'What the runs share')}</heading>
    <!-- In print, the list stands in two halves. -->
    <row>
      <for-each of="facts" where="not($differs) and $name != 'Flags'"
                group="$in-print and $position > ceiling($count div 2)">
        <table of="facts">
          <column value="$name" tone="note"/>
          <column value="shorten($value, 200)" wrap="yes"/>
        </table>
      </for-each>
    </row>
    <if test="$flags"><p tone="note">Flags: <code>{shorten($flags, $longest-flags)}</code></p></if>
  </if>
</part>
