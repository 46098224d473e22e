setblock ~ ~ ~ minecraft:chest{LootTable: "cave:chests/shrine"}
