fn draws(ctx) {
    print("in " + ctx.event);
    drop(pick(["stone", "ore"]), between(1, 2));
    drop(weighted([["ingot", 3], ["key", 1]]), binomial(2, 0.5));
    if chance(0.2 + 0.05 * ctx.luck) {
        grant("dazzled");
        roll("pond");
    }
}

fn sift(ctx, drops) {
    drops.filter(|stack| stack.item != "stone" || stack.count > 1)
}

fn double(ctx, drops) {
    drops.map(|stack| #{ item: stack.item, count: stack.count * 2 })
}

fn streak(ctx) {
    while chance(0.25) {
        drop("ore");
    }
}

fn trap(ctx) {
    if chance(0.25) {
        throw "the trap is sprung";
    }
    drop("ore");
}
