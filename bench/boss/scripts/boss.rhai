// Forty lines, and about nine draws in each event.
fn boss(ctx) {
    let bonus = 1.0 + 0.05 * ctx.luck;
    let gold = between(1, 5) * ctx.level;
    if chance(0.1 * bonus) {
        gold *= 2;
    }
    drop("gold", gold);

    if chance(0.6) {
        drop("bone", between(1, 3));
    } else {
        drop("hide");
    }

    if ctx.night && chance(0.25 * bonus) {
        drop("fang");
    }

    if chance(0.3) {
        if ctx.biome == "swamp" && chance(0.2) {
            drop("elixir");
        } else {
            drop("potion");
        }
    }

    if chance(0.15 * bonus) {
        drop(pick(["ruby", "opal", "jade"]));
    }

    if chance(0.05) {
        drop(if ctx.level > 20 { "map" } else { "key" });
    }

    let sword = 0.0125 + 0.01 * bonus;
    if chance(sword) {
        drop("sword");
    }
}
