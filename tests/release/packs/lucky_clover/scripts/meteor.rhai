// A scripted drop: one meteor in ten holds star shards, and each point of luck
// adds two points to that chance. The others leave rubble.
fn meteor(ctx) {
    if chance(0.1 + 0.02 * ctx.luck) {
        drop("star_shard", between(1, 3));
    } else {
        roll("rubble");
    }
}
