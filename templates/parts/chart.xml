<!-- A figure under its own title, or nothing if the profile lacks the data for it. -->
<part>
  <param name="kind"/>
  <param name="of"/>
  <param name="show"/>
  <param name="top"/>
  <param name="notes"/>
  <param name="title"/>
  <param name="level" default="2"/>
  <param name="once"/>
  <if test="can-draw($kind, $of, $show) and not($once = 'yes' and is-drawn($kind, $of, $show))">
    <stack>
      <let name="claim" value="first($title, figure-title($kind, $of, $show))"/>
      <let name="about" value="concat(figure-subtitle($kind, $of, $show), ' ')"/>
      <!-- Where the title is taken, the subtitle's first sentence stands in for it. -->
      <let name="is-taken" value="not($title) and is-heading($claim)"/>
      <heading level="{$level}">{choose($is-taken, substring-before($about, '. '), $claim)}</heading>
      <if test="$scale != 'slide' and $medium != 'terminal'">
        <p tone="note">{choose($is-taken, substring-after($about, '. '), $about)}</p>
      </if>
      <figure kind="{$kind}" of="{$of}" show="{$show}" top="{$top}" notes="{$notes}"/>
    </stack>
  </if>
</part>
