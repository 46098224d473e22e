// A scripted luck effect: each point of luck is a 10% chance of twice the ore.
fn rich_vein(ctx, drops) {
    if ctx.luck > 0.0 && chance(min(1.0, 0.1 * ctx.luck)) {
        doubled(drops)
    } else {
        drops
    }
}

// The hook of the double_harvest status.
fn double_harvest(ctx, drops) {
    doubled(drops)
}

fn doubled(drops) {
    drops.map(|stack| #{ item: stack.item, count: stack.count * 2 })
}
