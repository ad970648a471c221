<theme version="1" base="light">
  <color name="text" value="#f2f4f7"/>
  <color name="muted" value="#a9b1be"/>
  <color name="paper" value="#12161d"/>
  <color name="rule" value="#8a93a1"/>
  <color name="hairline" value="#2e3540"/>
  <color name="accent" value="#ffab5e"/>
  <color name="accent-pale" value="#33251a"/>
  <color name="primary" value="#3574a6"/>
  <color name="primary-deep" value="#9fd2fb"/>
  <color name="primary-pale" value="#1c3550"/>
  <color name="neutral" value="#5b6472"/>
  <color name="neutral-deep" value="#a3abb8"/>
  <color name="neutral-pale" value="#39404b"/>
  <series colors="#56b4e9 #e69f00 #19a87c #cc79a7 #f0e442 #e8742a"/>
  <heat colors="#ffc48a #d9822b #7a4a1c #242931 #245078 #3f8ac4 #9fd2fb"/>
</theme>
