// Three ways to keep a player from getting an item twice.
// Delete those you do not use. All see the player as they were when the event fired.

// Removes what the player owns, and keeps one of each other item.
//
// On a row:  "hook": "no_duplicates"
fn no_duplicates(ctx, drops) {
    let seen = [];
    let kept = [];
    for stack in drops {
        if owned(stack.item) == 0 && !seen.contains(stack.item) {
            seen.push(stack.item);
            stack.count = 1;
            kept.push(stack);
        }
    }
    kept
}

// Drops one of `items` that the player lacks, or `consolation` once the set is complete.
// Call it once per event, from a script of your own:
//
//   fn armour(ctx) { drop_unowned(["helmet", "boots"], "coin"); }
fn drop_unowned(items, consolation) {
    let missing = items.filter(|item| owned(item) == 0);
    drop(if missing.is_empty() { consolation } else { pick(missing) });
}

// Drops one of `items` that the player never got, or `consolation` once they have had them all.
// Unlike with drop_unowned, selling or using up a piece does not make it drop again.
//
//   fn relic(ctx) { drop_new(["crown", "orb"], "coin"); }
fn drop_new(items, consolation) {
    let missing = items.filter(|id| gained(id) == 0);
    drop(if missing.is_empty() { consolation } else { pick(missing) });
}
