// Replaces some items by others and keeps the counts: auto-smelting, cooked meat, seasonal variants.
// Call it from a hook of your own, and name that hook on a row or a status:
//
//   fn auto_smelt(ctx, drops) { swap_items(drops, #{ iron_ore: "iron_ingot" }) }
fn swap_items(drops, swaps) {
    drops.map(|stack| {
        if stack.item in swaps { #{ item: swaps[stack.item], count: stack.count } } else { stack }
    })
}
