// What a pack writes for itself to use drop_unowned, drop_new and swap_items.
fn armour(ctx) {
    drop_unowned(["helmet", "boots"], "coin");
}

fn relic(ctx) {
    drop_new(["helmet", "boots"], "coin");
}

fn auto_smelt(ctx, drops) {
    swap_items(drops, #{ iron_ore: "iron_ingot" })
}
