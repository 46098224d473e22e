// Three ways to turn luck into a chance. Each gives `base` at luck 0.
// Call one from a formula, and delete those you do not use:
//
//   "chance": "luck_diminishing(luck, 0.01, 0.05, 10)"

// Adds `step` for each point of luck, staying between 0 and `cap`.
fn luck_linear(luck, base, step, cap) {
    max(0.0, min(cap, base + step * luck))
}

// Rises towards `cap`, and is halfway there at luck `halfway` (above 0).
// Bad luck counts as none.
fn luck_diminishing(luck, base, cap, halfway) {
    let points = max(0.0, 1.0 * luck);
    base + (cap - base) * points / (points + halfway)
}

// Each point of luck is worth one more try at `base`. Bad luck counts as none.
fn luck_rerolls(luck, base) {
    1.0 - (1.0 - base) ** (1.0 + max(0.0, luck))
}
