// Times rolls through the C library. Its arguments are a pack and a number of events.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "lootsmith.h"

static void must(const LootsmithError *error) {
  if (error != NULL) {
    fprintf(stderr, "%s\n", error->message);
    exit(1);
  }
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    return 2;
  }
  const char *paths[] = {argv[1]};
  long events = strtol(argv[2], NULL, 10);
  LootsmithPack *pack;
  LootsmithRoller *roller;
  LootsmithPlayer *player;
  must(lootsmith_pack_load(paths, 1, &pack));
  must(lootsmith_roller_new(pack, 7, &roller));
  must(lootsmith_player_new("alice", &player));

  double start = seconds();
  for (long index = 0; index < events; index++) {
    LootsmithEvent event;
    must(lootsmith_roller_roll(roller, "grass", player, &event));
  }
  printf("{\"seconds\": %f, \"answer\": {", seconds() - start);

  LootsmithAmountList *inventory;
  must(lootsmith_player_inventory(player, &inventory));
  for (size_t index = 0; index < inventory->count; index++) {
    const LootsmithAmount *amount = &inventory->amounts[index];
    printf("%s\"%s\": %" PRIu64, index > 0 ? ", " : "", amount->id, amount->count);
  }
  printf("}}\n");
  return 0;
}
