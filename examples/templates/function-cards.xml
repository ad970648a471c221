<!-- A two-column handout with a card for each hot function, and its source if that is given. -->
<report version="1" page="letter" columns="2" margin="15mm">
  <param name="top" default="8"/>

  <footer><include file="parts/signature.xml"/></footer>

  <heading>The hot functions of <code>{first($run.application, $input.name)}</code></heading>
  <p tone="lead">
    The profile lists {plural($run.functions, 'function')}, which account for
    {percent($run.listed, 1)} of its {duration($run.profiled-time)}.
  </p>

  <for-each of="functions" top="{$top}">
    <stack together="yes">
      <heading>{$position}. {$label}</heading>
      <p>
        <b>{percent($coverage)}</b> of the time<if test="$module">, in <code>{$module}</code></if>.
        <if test="$symbols > 1">It is made of {$symbols} symbols.</if>
        <if test="$is-doubtful">The name may be only the nearest exported symbol.</if>
      </p>
      <list>
        <for-each of="findings" where="$action"><item tone="accent">{$action}</item></for-each>
      </list>
      <table of="loops" top="3">
        <column label="Loop">{$id}</column>
        <column label="Lines" value="$location" tone="note" small="yes"/>
        <column label="Own" unit="%" value="$exclusive"/>
      </table>
      <for-each of="loops" where="$first-line" top="1"><source lines="8"/></for-each>
    </stack>
    <if test="$is-last and $left-out">
      <p tone="note">{plural($left-out, 'colder function has', 'colder functions have')} no card.</p>
    </if>
  </for-each>
</report>
