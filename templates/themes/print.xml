<!-- Greys only, far enough apart to survive a photocopier. -->
<theme version="1" base="light">
  <color name="text" value="#000000"/>
  <color name="muted" value="#4d4d4d"/>
  <color name="rule" value="#000000"/>
  <color name="hairline" value="#d6d6d6"/>
  <color name="accent" value="#000000"/>
  <color name="accent-pale" value="#ededed"/>
  <color name="primary" value="#757575"/>
  <color name="primary-deep" value="#262626"/>
  <color name="primary-pale" value="#e3e3e3"/>
  <color name="neutral" value="#b8b8b8"/>
  <color name="neutral-deep" value="#545454"/>
  <color name="neutral-pale" value="#dbdbdb"/>
  <series colors="#1a1a1a #c9c9c9 #6b6b6b #a3a3a3 #454545 #e6e6e6"/>
  <heat colors="#111111 #454545 #808080 #bdbdbd #d9d9d9 #ececec #fafafa"/>
</theme>
