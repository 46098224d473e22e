// A few coins, and now and then a heap. Luck makes the heap likelier.
fn purse(ctx) {
    if chance(0.1 + 0.02 * ctx.luck) {
        drop("coin", 50);
    } else {
        drop("coin", between(1, 6));
    }
}
