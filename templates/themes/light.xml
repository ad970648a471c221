<theme version="1">
  <color name="text" value="#15181e"/>
  <color name="muted" value="#566070"/>
  <color name="paper" value="#ffffff"/>
  <color name="rule" value="#3c434f"/>
  <color name="hairline" value="#dfe2e7"/>
  <color name="accent" value="#a8330a"/>
  <color name="accent-pale" value="#fbeee6"/>
  <color name="primary" value="#3379b3"/>
  <color name="primary-deep" value="#164a77"/>
  <color name="primary-pale" value="#cfe1f1"/>
  <color name="neutral" value="#b4bac4"/>
  <color name="neutral-deep" value="#5d6673"/>
  <color name="neutral-pale" value="#dcdfe4"/>
  <series colors="#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00"/>
  <heat colors="#7f3b08 #c96a12 #f9b566 #f5f4f0 #b3d3ea #5a9fcf #164a77"/>
  <sizes for="page" title="19" heading="11.5" lead="9.5" body="8.2" small="7.2"/>
  <sizes for="paper" title="9" heading="8" lead="7.5" body="7.5" small="7"/>
  <sizes for="slide" title="32" heading="26" lead="20" body="19" small="18"/>
</theme>
