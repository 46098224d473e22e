// Doubles every stack.
//
// On a row, for that row's drops:  "hook": "double_harvest"
// On a status, for whole events:   {"id": "bounty", "hook": "double_harvest", "uses": 10}
fn double_harvest(ctx, drops) {
    drops.map(|stack| {
        stack.count *= 2;
        stack
    })
}
