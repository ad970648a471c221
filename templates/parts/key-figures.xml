<!-- Up to four headline numbers, side by side. -->
<part>
  <row>
    <for-each of="key-figures">
      <stat label="{$label}" tone="{choose($is-finding, 'accent')}">{$value}</stat>
    </for-each>
  </row>
</part>
