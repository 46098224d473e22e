// Multiplies drops in the manner of Minecraft's Fortune on ores, with whole points of luck as the level.
// At level n, each factor from 2 to n + 1 has chance 1 / (n + 2); otherwise nothing changes.
//
// On a row or a status:  "hook": "fortune"
fn fortune(ctx, drops) {
    let level = max(0, ctx.luck.floor().to_int());
    let factor = max(1, between(0, level + 1));
    drops.map(|stack| {
        stack.count *= factor;
        stack
    })
}
