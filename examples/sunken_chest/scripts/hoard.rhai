// Toss a coin until it is lost, three times at most. Each win brings a better prize, and luck bends the coin.
fn hoard(ctx) {
    let wins = 0;
    while wins < 3 && chance(0.3 + 0.05 * ctx.luck) {
        wins += 1;
    }

    drop("minecraft:gold_nugget", between(2, 5));
    if wins >= 1 { drop("minecraft:gold_ingot", wins); }
    if wins >= 2 { drop(pick(["minecraft:emerald", "minecraft:diamond"])); }
    if wins == 3 { drop("pearl"); }
}
