<theme version="1" base="dark">
  <color name="accent" value="#ffb000"/>
  <sizes for="page" title="24" body="10"/>
  <font for="text" file="font.ttf"/>
  <logo file="logo.png"/>
</theme>
