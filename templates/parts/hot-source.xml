<!-- The source lines of each hot function's hottest loop, beside its nest. -->
<part>
  <param name="top" default="3"/>
  <param name="level" default="2"/>
  <!-- A loop has a $level of its own. -->
  <let name="section" value="$level"/>
  <if test="$has-source-root">
    <for-each of="loops" where="$first-line and $exclusive > 0" group="function" top="{$top}">
      <for-each of="loops" top="1">
        <if test="has-source()">
          <heading level="{$section}">
            The hottest loop of {$label} takes {rough-percent($exclusive)} of {$run.base}
          </heading>
          <row>
            <figure kind="nest" top="8" notes="no" weight="3"/>
            <stack weight="5">
              <p tone="note">Loop {$id} is <code>{$location}</code>.</p>
              <source lines="18" context="2"/>
            </stack>
          </row>
        </if>
        <!-- This says why the lines are not shown. -->
        <else><source/></else>
      </for-each>
    </for-each>
    <else><p tone="note">No source is shown, as the profile gives the lines of no hot loop.</p></else>
  </if>
</part>
