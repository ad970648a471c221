<!-- One figure, cropped to its content. In a paper the caption is the paper's, so it has none. -->
<report version="1" page="180mm" flow="crop"
        title="{first($user-title, figure-title($kind, $of, $show))}">
  <param name="kind" default="coverage"/>
  <param name="of"/>
  <param name="show"/>
  <param name="top"/>
  <param name="notes"/>
  <!-- yes or no, to have the title and the source line or not at any size. -->
  <param name="caption"/>

  <let name="captioned" value="$caption = 'yes' or (not($caption) and $scale != 'paper')"/>
  <if test="$captioned and $scale = 'page'"><rule tone="accent"/></if>
  <if test="$captioned or $user-title">
    <heading>{first($user-title, figure-title($kind, $of, $show))}</heading>
  </if>
  <if test="$captioned and $scale != 'slide'">
    <p tone="lead">{first(figure-subtitle($kind, $of, $show), '')}</p>
  </if>
  <figure kind="{$kind}" of="{$of}" show="{$show}" top="{$top}" notes="{$notes}"/>
  <if test="$captioned">
    <let name="source">
      <if test="$inputs = 1">Source: {$input.format}, <code>{shorten($input.name, 40)}</code>.</if>
      <else>
        Sources:
        <for-each of="inputs" top="3">
          <code>{shorten($input.name, 20)}</code><if test="not($is-last)">,</if>
          <else test="$left-out"> and {$left-out} more.</else>
          <else>.</else>
        </for-each>
      </else>
    </let>
    <if test="$scale = 'slide'"><footer>{$source}</footer></if>
    <else><p tone="note">{$source}</p></else>
  </if>
</report>
