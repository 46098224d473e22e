fn bonus(ctx) {
    drop("gme", ctx.lukc);
}
