// Draws up a shortlist of resources, then gives one of them.
fn common_resource(ctx) {
    let shortlist = [];
    if ctx.distance >= 4 { shortlist.push("gold_ore"); }
    if ctx.distance == 3 || chance(0.6) { shortlist.push("iron_ore"); }
    if shortlist.is_empty() || chance(0.6) { shortlist.push("copper_ore"); }
    if chance(0.6) { shortlist.push("wood"); }
    if chance(0.6) { shortlist.push("stone"); }
    shortlist.push("coal");

    let count = between(2, 6) * doubling(0.05 + 0.015 * ctx.luck) * doubling(ctx.double_chance);
    drop(pick(shortlist), count);
}

// A gem that depends on the distance, sometimes with a diamond.
// When there is a diamond, it takes the doubling in the gem's place.
fn gem(ctx) {
    let kind = if ctx.distance <= 2 {
        weighted([["earth_crystal", 30], ["amethyst", 35], ["topaz", 35]])
    } else if ctx.distance == 3 {
        weighted([["frozen_tear", 30], ["jade", 35], ["aquamarine", 35]])
    } else {
        weighted([["fire_quartz", 30], ["ruby", 35], ["emerald", 35]])
    };
    let count = between(1, 2);

    if chance(0.028 * ctx.distance / 5.0) {
        drop(kind, count);
        drop("diamond", doubling(0.05));
    } else {
        drop(kind, count * doubling(0.05));
    }
}

// A hook sees its own row's drops, unmerged, and every prize is one stack.
// So this counts the prizes of this slot alone.
fn diamond_for_a_lone_prize(ctx, drops) {
    if drops.len() == 1 { drop("diamond"); }
    drops
}

// 2 with chance p, otherwise 1.
fn doubling(p) {
    if chance(min(p, 1.0)) { 2 } else { 1 }
}

fn bonus(applies, amount) {
    if applies { amount } else { 0.0 }
}
