// A tiny game. Save a file of the pack while it runs, and the drops change.
//
//     cc game.c -Iinclude lib/liblootsmith_c.a -lm -o game
//     ./game PACK TABLE

#include <inttypes.h>
#include <stdio.h>

#include "lootsmith.h"

#ifdef _WIN32
#include <windows.h>
static void wait_for_next_frame(void) { Sleep(250); }
#else
#include <poll.h>
static void wait_for_next_frame(void) { poll(NULL, 0, 250); }
#endif

// Prints and frees the error, if there is one.
static bool has_failed(LootsmithError *error, const char *prefix) {
  if (error == NULL) {
    return false;
  }
  printf("%s%s\n", prefix, error->message);
  lootsmith_free(error);
  return true;
}

static void follow_saves(const LootsmithPack *pack) {
  bool has_changed;
  has_failed(lootsmith_pack_poll(pack, &has_changed), "keeping the last good version: ");
  LootsmithText *version;
  if (has_changed && !has_failed(lootsmith_pack_version(pack, &version), "")) {
    printf("now on version %s\n", version->text);
    lootsmith_free(version);
  }
}

static void roll(LootsmithRoller *roller, const char *table, LootsmithPlayer *player) {
  // A failed event has no drops, so the game can go on until the next save.
  LootsmithEvent event;
  has_failed(lootsmith_roller_roll(roller, table, player, &event), "");
  for (size_t index = 0; index < event.drop_count; index++) {
    printf("%" PRIu64 " x %s\n", event.drops[index].count, event.drops[index].item);
  }
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: game PACK TABLE\n");
    return 2;
  }
  const char *paths[] = {argv[1]};
  LootsmithPack *pack;
  LootsmithRoller *roller;
  LootsmithPlayer *player;
  if (has_failed(lootsmith_pack_load(paths, 1, &pack), "") ||
      has_failed(lootsmith_roller_new(pack, 7, &roller), "") ||
      has_failed(lootsmith_player_new("alice", &player), "")) {
    return 1;
  }
  while (true) {
    follow_saves(pack);
    roll(roller, argv[2], player);
    fflush(stdout);
    wait_for_next_frame();
  }
}
