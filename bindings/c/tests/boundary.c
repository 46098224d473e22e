// What only C can do wrong, and what only a disk or threads can show. Its argument is a folder of packs.

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lootsmith.h"
#include "support.h"

enum { EVENTS_PER_THREAD = 2000 };

static const char ONE_GEM[] =
    "{\"items\": [{\"id\": \"gem\"}], \"loot_tables\": {\"t\": {\"item\": \"gem\"}}}";

static void expect_refusal(LootsmithError *error, const char *reason) {
  EXPECT(error != NULL);
  if (error->kind != LOOTSMITH_ERROR_KIND_INVALID_ARGUMENT || strstr(error->message, reason) == NULL) {
    must(error);
  }
  lootsmith_free(error);
}

static LootsmithPack *from_text(const char *text) {
  LootsmithFile file = {"data\\loot.json", text, strlen(text)};
  LootsmithPack *pack;
  must(lootsmith_pack_from_files(&file, 1, NULL, 0, &pack));
  return pack;
}

static void bad_arguments_are_errors(void) {
  LootsmithPack *pack = from_text(ONE_GEM);
  LootsmithRoller *roller;
  LootsmithPlayer *player;
  LootsmithEvent event;
  expect_refusal(lootsmith_roller_new(NULL, 1, &roller), "pack is NULL");
  EXPECT(roller == NULL);
  expect_refusal(lootsmith_roller_new(pack, 1, NULL), "roller is NULL");
  expect_refusal(lootsmith_player_new(NULL, &player), "name is NULL");
  expect_refusal(lootsmith_player_new("\xb1\xa6", &player), "name is not valid UTF-8");

  must(lootsmith_roller_new(pack, 1, &roller));
  must(lootsmith_player_new("alice", &player));
  expect_refusal(lootsmith_roller_roll(NULL, "t", player, &event), "roller is NULL");
  expect_refusal(lootsmith_roller_roll(roller, NULL, player, &event), "table is NULL");
  expect_refusal(lootsmith_roller_roll(roller, "t", NULL, &event), "player is NULL");
  expect_refusal(lootsmith_roller_roll(roller, "t", player, NULL), "event is NULL");
  expect_refusal(lootsmith_roller_roll(roller, "\xff", player, &event), "table is not valid UTF-8");
  EXPECT(event.drop_count == 0);

  LootsmithPack *other;
  const char *no_path[] = {NULL};
  const LootsmithFile twice[] = {{"a.json", "{}", 2}, {"a.json", "{}", 2}};
  const LootsmithFile no_content = {"a.json", NULL, 2};
  expect_refusal(lootsmith_pack_load(NULL, 1, &other), "paths is NULL");
  expect_refusal(lootsmith_pack_load(NULL, 0, &other), "no pack was named");
  expect_refusal(lootsmith_pack_load(no_path, 1, &other), "a path is NULL");
  expect_refusal(lootsmith_pack_load(no_path, (size_t)-1, &other), "more than memory can hold");
  expect_refusal(lootsmith_pack_from_files(twice, 2, NULL, 0, &other), "two files");
  expect_refusal(lootsmith_pack_from_files(&no_content, 1, NULL, 0, &other), "content of a file is NULL");

  // A roller outlives its pack.
  lootsmith_free(pack);
  must(lootsmith_roller_roll(roller, "t", player, &event));
  EXPECT(event.drop_count == 1 && strcmp(event.drops[0].item, "gem") == 0);
  lootsmith_free(roller);
  lootsmith_free(player);
  lootsmith_free(NULL);
}

static uint64_t gems_after(const LootsmithPack *pack, const char *table, int events) {
  LootsmithRoller *roller;
  LootsmithPlayer *player;
  must(lootsmith_roller_new(pack, 1, &roller));
  must(lootsmith_player_new("alice", &player));
  for (int index = 0; index < events; index++) {
    LootsmithEvent event;
    must(index % 2 == 0 ? lootsmith_roller_roll(roller, table, player, &event)
                        : lootsmith_roller_trace(roller, table, player, &event));
    EXPECT(strcmp(event.drops[0].item, "gem") == 0);
  }
  uint64_t gems;
  must(lootsmith_player_owned(player, "gem", &gems));
  lootsmith_free(roller);
  lootsmith_free(player);
  return gems;
}

static void *roll_many(void *pack) {
  EXPECT(gems_after(pack, "t", EVENTS_PER_THREAD) == EVENTS_PER_THREAD);
  return NULL;
}

static void threads_share_a_pack_that_is_reloaded(void) {
  LootsmithPack *pack = from_text(ONE_GEM);
  LootsmithPack *other = from_text(
      "{\"items\": [{\"id\": \"x\"}, {\"id\": \"gem\"}], \"loot_tables\": {\"t\": {\"item\": \"gem\"}}}");
  pthread_t first = start_on_small_stack(roll_many, pack);
  pthread_t second = start_on_small_stack(roll_many, pack);
  must(lootsmith_pack_replace(pack, other));
  pthread_join(first, NULL);
  pthread_join(second, NULL);
  lootsmith_free(pack);
  lootsmith_free(other);
}

static void *the_deepest_pack_works(void *unused) {
  const char *paths[] = {"deepest"};
  const char *const tables[] = {"chain", "nested", "sum", "affixes", "hooks"};
  LootsmithPack *pack;
  must(lootsmith_pack_load(paths, 1, &pack));
  must(lootsmith_pack_poll(pack, NULL));
  must(lootsmith_pack_reload(pack));
  for (size_t index = 0; index < sizeof tables / sizeof tables[0]; index++) {
    EXPECT(gems_after(pack, tables[index], 2) == 2);
    LootsmithQuery *query;
    LootsmithRate *rate;
    must(lootsmith_query_new(pack, tables[index], &query));
    must(lootsmith_query_rate(query, "gem", &rate));
    EXPECT(rate->mean == 1);
    lootsmith_free(rate);
    lootsmith_free(query);
  }
  lootsmith_free(pack);
  return unused;
}

int main(int argc, char **argv) {
  EXPECT(argc == 2 && chdir(argv[1]) == 0);
  bad_arguments_are_errors();
  threads_share_a_pack_that_is_reloaded();
  pthread_join(start_on_small_stack(the_deepest_pack_works, NULL), NULL);
  return 0;
}
