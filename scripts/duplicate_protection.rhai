// Two ways to keep a player from getting what they already have.
// Delete the one you do not use. Both see the inventory as it was when the event fired.

// Removes what the player owns, and keeps one of each other item.
//
// On a row:  "hook": "no_duplicates"
fn no_duplicates(ctx, drops) {
    let seen = [];
    let kept = [];
    for stack in drops {
        if owned(stack.item) == 0 && !seen.contains(stack.item) {
            seen.push(stack.item);
            kept.push(#{ item: stack.item, count: 1 });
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
