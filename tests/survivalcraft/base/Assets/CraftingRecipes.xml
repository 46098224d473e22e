<Recipes>
  <Tools>
    <Recipe Result="RopeBlock" ResultCount="2" RequiredHeatLevel="0" a="fur" b="stick" Description="">
      "ab"
      "a"
    </Recipe>
    <Recipe Result="DiamondBlock" ResultCount="1" RequiredHeatLevel="0" a="diamond" Description="">
      "aa"
      "aa"
    </Recipe>
  </Tools>
</Recipes>
