// allow: integer-division
fn allowed_half(ctx) {
    drop("coal", between(1, 6) / 2);
}

fn half(ctx) {
    drop("coal", between(1, 6) / 2);
}
