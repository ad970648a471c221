<!-- One page to attach to an issue. What does not fit is folded and counted. -->
<report version="1" page="a4" margin="36" flow="fit">
  <!-- Rows of the figure. -->
  <param name="top"/>

  <header><masthead/></header>
  <footer><provenance/></footer>

  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>

  <let name="finding-figure" of="findings" top="1" value="choose(can-draw($figure), $figure)"/>
  <let name="kind" value="first($finding-figure, choose($runs > 1, 'heatmap', 'coverage'))"/>
  <if test="can-draw($kind)">
    <heading>Where the time goes</heading>
    <figure kind="{$kind}" top="{first($top, 6)}"/>
  </if>

  <let name="actions" of="findings" where="$action" sum="1"/>
  <heading>{choose($actions, 'What to fix, in order', 'Findings')}</heading>
  <findings only="{choose($actions, 'actions')}" top="5"/>

  <row>
    <stack weight="3">
      <heading>Read with care</heading>
      <caveats top="6"/>
    </stack>
    <stack weight="2">
      <heading>Is the profile sound?</heading>
      <checks/>
    </stack>
  </row>
</report>
