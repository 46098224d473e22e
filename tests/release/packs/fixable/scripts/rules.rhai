fn bones(ctx) {
    drop("bone"，2)；
}
