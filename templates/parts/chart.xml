<!-- A figure under its own title, or nothing if the profile lacks the data for it. -->
<part>
  <param name="kind"/>
  <param name="of"/>
  <param name="show"/>
  <param name="top"/>
  <param name="notes"/>
  <if test="can-draw($kind, $of, $show)">
    <stack>
      <let name="title" value="figure-title($kind, $of, $show)"/>
      <heading level="2">{choose($title = $headline, 'Where the time goes', $title)}</heading>
      <p tone="note">{first(figure-subtitle($kind, $of, $show), '')}</p>
      <figure kind="{$kind}" of="{$of}" show="{$show}" top="{$top}" notes="{$notes}"/>
    </stack>
  </if>
</part>
