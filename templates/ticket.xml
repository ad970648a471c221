<!-- One page to attach to an issue. What does not fit is folded and counted. -->
<report version="1" page="a4" margin="36" flow="fit">
  <!-- Rows of the figure. -->
  <param name="top"/>

  <header><masthead/></header>
  <footer><provenance/></footer>

  <heading>{$headline}</heading>
  <p tone="lead">{$lead}</p>
  <key-figures/>
  <spread/>
  <main-chart top="{first($top, 12)}"/>

  <!-- A second chart, where the page has room for it. -->
  <let name="second">
    <if test="$runs > 1">{choose(is-drawn('change'), 'builds', 'change')}</if>
    <else>{choose(not(is-drawn('coverage')), 'coverage', choose($run.loops, 'nest', 'categories'))}</else>
  </let>
  <stack spare="yes"><main-chart kind="{$second}" top="{choose($second = 'nest', 1, 4)}"/></stack>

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

  <if test="$run.machine or $run.compiler">
    <p tone="note">
      <for-each of="facts" where="not($differs) and contains('Machine Compiler Processes Threads', $name)">
        <if test="$position > 1">·</if> <b>{$name}</b> {shorten($value, 60)}
      </for-each>
    </p>
  </if>
</report>
