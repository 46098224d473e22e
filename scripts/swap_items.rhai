// Replaces some items by others and keeps the rest of each stack: auto-smelting, cooked meat, seasonal variants.
// Call it from a hook of your own, and name that hook on a row or a status:
//
//   fn auto_smelt(ctx, drops) { swap_items(drops, #{ iron_ore: "iron_ingot" }) }
fn swap_items(drops, swaps) {
    drops.map(|stack| {
        if stack.item in swaps {
            stack.item = swaps[stack.item];
        }
        stack
    })
}
