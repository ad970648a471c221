<!-- A landscape worksheet of the loops worth vectorizing. -->
<report version="1" page="a4-landscape" title="Vectorization audit">
  <param name="limit" default="70"/>
  <param name="least" default="0.25"/>
  <param name="top" default="10"/>

  <footer><include file="parts/signature.xml"/></footer>

  <let name="measured" of="loops" where="has($vectorization)" sum="1"/>
  <let name="poor" of="loops" where="$location and $vectorization &lt; $limit" sum="1"/>
  <let name="poor-share" of="loops" where="$location and $vectorization &lt; $limit" sum="$exclusive"/>

  <heading>Vectorization audit of <code>{first($run.application, $input.name)}</code></heading>
  <if test="$measured = 0">
    <p>This profile does not say how far its loops are vectorized.</p>
  </if>
  <else>
    <row>
      <stat label="loops with a vectorization ratio">{$measured}</stat>
      <stat label="of them have source and are under {$limit}%" tone="accent">{$poor}</stat>
      <stat label="of the time is in those" tone="accent">{percent($poor-share, 1)}</stat>
    </row>

    <heading>Loops above {$least}%, by the time that full vectorization could save</heading>
    <table of="loops" where="$location and $vectorization &lt; $limit and $exclusive > $least"
           sort="$exclusive-time * (1 - 1 div $speedup-vectorized)" top="{$top}" total="yes"
           highlight="$stride-indirect > 0">
      <let name="saved" value="$exclusive-time * (1 - 1 div $speedup-vectorized)"/>
      <column label="Function" value="$label"/>
      <column label="Source lines" value="$location" tone="note"/>
      <column label="Coverage" unit="%" value="$exclusive"/>
      <column label="Vectorized" unit="%" value="$vectorization" decimals="0"/>
      <column label="Indirect accesses" value="$stride-indirect"/>
      <column label="Estimate for the loop" value="$speedup-vectorized">
        {speedup($speedup-vectorized)}
      </column>
      <column label="Saves at most" unit="{$unit}" value="$saved" bar="yes" sum="yes" decimals="1"/>
    </table>
    <else><p>There are none.</p></else>
    <p tone="note">
      Savings are static estimates that suppose balanced threads. Shaded loops have indirect
      accesses, and will gain less.
    </p>

    <heading>By source file</heading>
    <table of="loops" where="$location and $vectorization &lt; $limit" group="file" sort="exclusive"
           top="5" noun="file">
      <column label="File" value="$file"/>
      <column label="Loops" value="$members"/>
      <column label="Coverage" unit="%" value="$exclusive" bar="yes"/>
      <column label="So far" unit="%" value="$exclusive" running="yes"/>
    </table>
  </else>
</report>
