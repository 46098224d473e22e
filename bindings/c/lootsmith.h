// Lootsmith: loads, rolls and reloads game loot, and computes its exact odds. This file is generated.
//
// - A function that can fail returns NULL on success, and an error otherwise. It then changes no player.
// - Free each error, and each pointer that you get through a `**` argument, with `lootsmith_free`.
//   That also frees all the texts and lists that it points to.
// - Every text is UTF-8 and ends with a zero byte. Arguments are only read during the call.
// - A pack and any result may be used by several threads at once. A roller, a player and a query may be
//   used by any thread, but by one at a time.

#ifndef LOOTSMITH_H
#define LOOTSMITH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum LootsmithErrorKind {
  // A fault in Lootsmith itself.
  LOOTSMITH_ERROR_KIND_INTERNAL,
  // A file or folder could not be read.
  LOOTSMITH_ERROR_KIND_IO,
  // The pack has errors.
  LOOTSMITH_ERROR_KIND_INVALID_PACK,
  // NULL, a text that is not UTF-8, an unknown name, or a value that its input does not allow.
  LOOTSMITH_ERROR_KIND_INVALID_ARGUMENT,
  // A script or formula failed, or ran into a limit.
  LOOTSMITH_ERROR_KIND_SCRIPT,
  // The rules do not allow it, as when a player has too few items.
  LOOTSMITH_ERROR_KIND_REFUSED,
  // The odds can be neither computed nor sampled within the budget.
  LOOTSMITH_ERROR_KIND_TOO_LARGE,
} LootsmithErrorKind;

typedef enum LootsmithSeverity {
  LOOTSMITH_SEVERITY_ERROR,
  LOOTSMITH_SEVERITY_WARNING,
  LOOTSMITH_SEVERITY_ADVICE,
} LootsmithSeverity;

typedef enum LootsmithMethod {
  LOOTSMITH_METHOD_EXACT,
  // Some probability is unexplored. Chances and means are lower bounds.
  LOOTSMITH_METHOD_BOUNDED,
  LOOTSMITH_METHOD_SAMPLED,
  // Some content cannot be known from the files, and is left out.
  LOOTSMITH_METHOD_PARTIAL,
} LootsmithMethod;

typedef enum LootsmithPropertyType {
  LOOTSMITH_PROPERTY_TYPE_BOOL,
  LOOTSMITH_PROPERTY_TYPE_INT,
  LOOTSMITH_PROPERTY_TYPE_FLOAT,
  LOOTSMITH_PROPERTY_TYPE_TEXT,
} LootsmithPropertyType;

typedef enum LootsmithChangeKind {
  LOOTSMITH_CHANGE_KIND_STATUS_GRANTED,
  LOOTSMITH_CHANGE_KIND_STATUS_ENDED,
  LOOTSMITH_CHANGE_KIND_ACHIEVEMENT_UNLOCKED,
} LootsmithChangeKind;

// A pack that can be reloaded. Its rollers move to each new version.
typedef struct LootsmithPack LootsmithPack;

// One player's inventory, pity, decks, statuses and achievements. It belongs to no pack.
typedef struct LootsmithPlayer LootsmithPlayer;

// A question about one table, in the version that its pack had when the query was made.
typedef struct LootsmithQuery LootsmithQuery;

// A seed and the inputs. Keep it between events: it remembers the tables that it has prepared.
typedef struct LootsmithRoller LootsmithRoller;

// A finding about a place in a pack.
typedef struct LootsmithDiagnostic {
  // A stable name for the kind of fault, such as `unknown-item`.
  const char *code;
  enum LootsmithSeverity severity;
  const char *message;
  // What to do about it, or NULL.
  const char *help;
  // The folder of the pack that has the file. It may be empty.
  const char *pack;
  // Relative to its pack.
  const char *file;
  // From 1.
  size_t line;
  // From 1, in characters.
  size_t column;
  // All of it as one line, for a log.
  const char *text;
} LootsmithDiagnostic;

// Why a call failed.
typedef struct LootsmithError {
  enum LootsmithErrorKind kind;
  // For people. It has a line for each of the first errors among the diagnostics.
  const char *message;
  // The places in the pack that are at fault, if any.
  const struct LootsmithDiagnostic *diagnostics;
  size_t diagnostic_count;
} LootsmithError;

// A reason why an answer may not be what its reader expects.
typedef struct LootsmithCaveat {
  // A stable name, such as `long_run_differs`.
  const char *kind;
  const char *message;
} LootsmithCaveat;

// How far an answer can be trusted.
typedef struct LootsmithEstimate {
  enum LootsmithMethod method;
  // 0 if exact, the unexplored probability if bounded, and the largest half-width of a 95% interval if sampled.
  double error;
  // Show these wherever you show the answer. Even an exact answer can have some.
  const struct LootsmithCaveat *caveats;
  size_t caveat_count;
  // The ways in which an event can fail.
  const struct LootsmithDiagnostic *failures;
  size_t failure_count;
} LootsmithEstimate;

typedef struct LootsmithItemOdds {
  const char *item;
  // Of at least one.
  double chance;
  // The expected count.
  double mean;
} LootsmithItemOdds;

typedef struct LootsmithOdds {
  struct LootsmithEstimate estimate;
  // The items that can drop, in load order.
  const struct LootsmithItemOdds *items;
  size_t item_count;
  // The chance that nothing drops, and nothing fails.
  double empty;
  // The chance that an event fails.
  double failure;
  // Whether any item of the pack has a value.
  bool has_value;
  // The mean of what all the drops are worth.
  double value;
} LootsmithOdds;

typedef struct LootsmithRate {
  struct LootsmithEstimate estimate;
  // Of at least one.
  double chance;
  // The expected count.
  double mean;
} LootsmithRate;

typedef struct LootsmithTries {
  struct LootsmithEstimate estimate;
  // False if no number of events gives the chance.
  bool is_reachable;
  uint64_t tries;
  // Whether `low` and `high` are the 95% interval of a sampled number. `high` may be `UINT64_MAX`.
  bool has_interval;
  uint64_t low;
  uint64_t high;
} LootsmithTries;

// A file in memory.
typedef struct LootsmithFile {
  // Such as `data/items.json`.
  const char* path;
  const void *content;
  // In bytes.
  size_t size;
} LootsmithFile;

typedef struct LootsmithText {
  const char *text;
} LootsmithText;

typedef struct LootsmithDiagnosticList {
  const struct LootsmithDiagnostic *diagnostics;
  size_t count;
} LootsmithDiagnosticList;

typedef struct LootsmithIdList {
  const char *const *ids;
  size_t count;
} LootsmithIdList;

typedef struct LootsmithItem {
  const char *id;
  // Its name, or else its id.
  const char *name;
  // NULL if it has none.
  const char *type;
  // NULL if it has none.
  const char *rarity;
  const char *const *tags;
  size_t tag_count;
  bool has_value;
  double value;
  // 0 if it has none.
  uint64_t max_stack;
  // Its `extra` as JSON, or NULL.
  const char *extra;
} LootsmithItem;

// An item with its count, or a status with its stacks.
typedef struct LootsmithAmount {
  const char *id;
  uint64_t count;
} LootsmithAmount;

typedef struct LootsmithAmountList {
  const struct LootsmithAmount *amounts;
  size_t count;
} LootsmithAmountList;

// The field that `type` names has its value. `as_float` is also set for an integer.
typedef struct LootsmithProperty {
  const char *name;
  enum LootsmithPropertyType type;
  bool as_bool;
  int64_t as_int;
  double as_float;
  const char *as_text;
} LootsmithProperty;

typedef struct LootsmithStack {
  const char *item;
  uint64_t count;
  // In the order of their declaration.
  const struct LootsmithProperty *properties;
  size_t property_count;
} LootsmithStack;

typedef struct LootsmithChange {
  enum LootsmithChangeKind kind;
  // Of the status or the achievement.
  const char *id;
} LootsmithChange;

// One step of an event.
typedef struct LootsmithTraceLine {
  // How many tables and rows the step is inside.
  size_t depth;
  // Such as `draw` or `drop`.
  const char *kind;
  const char *text;
  // NULL if the step has no place in the pack.
  const char *file;
  size_t line;
} LootsmithTraceLine;

// What a call of a roller did. Its lists belong to the roller, and are valid until you use or free that again.
typedef struct LootsmithEvent {
  // One for each item, without properties, in the order in which they first dropped.
  // The text of each `item` here keeps its address until the roller is freed.
  const struct LootsmithStack *drops;
  size_t drop_count;
  // The same drops, stack by stack and with their properties. If no stack has one, this is the same list.
  const struct LootsmithStack *stacks;
  size_t stack_count;
  // What else happened to the player.
  const struct LootsmithChange *changes;
  size_t change_count;
  // Only `lootsmith_roller_trace` gives it.
  const struct LootsmithTraceLine *trace;
  size_t trace_count;
  // The luck that the event used, including that of statuses.
  double luck;
} LootsmithEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees a pack, a roller, a player, a query, a result or an error. It ignores NULL.
//
// The order does not matter: a roller keeps working after its pack is freed.
//
// # Safety
//
// Do not use the pointer again. Do not pass a text or a list that is part of a result.
void lootsmith_free(void *pointer);

// Every item's chance and mean.
struct LootsmithError *lootsmith_query_odds(const struct LootsmithQuery *query, struct LootsmithOdds **odds);

// The odds of an item, or of a pattern such as `#weapon[damage>=14]`.
struct LootsmithError *lootsmith_query_rate(const struct LootsmithQuery *query,
                                            const char* pattern,
                                            struct LootsmithRate **rate);

// The fewest events that give an item or a pattern with at least this chance.
struct LootsmithError *lootsmith_query_tries(const struct LootsmithQuery *query,
                                             const char* pattern,
                                             double chance,
                                             struct LootsmithTries **tries);

// Loads the packs in these folders or zips as one. A later pack may change an earlier one.
//
// # Safety
//
// `paths` must have `path_count` entries.
struct LootsmithError *lootsmith_pack_load(const char *const *paths,
                                           size_t path_count,
                                           struct LootsmithPack **pack);

// Loads a pack from memory. Without `folders`, the files are one pack. With them, the files may be several packs, as on
// a disk, and those in the named folders are loaded.
//
// # Safety
//
// Each list must have as many entries as its count says, and each file as many bytes as its size says.
struct LootsmithError *lootsmith_pack_from_files(const struct LootsmithFile *files,
                                                 size_t file_count,
                                                 const char *const *folders,
                                                 size_t folder_count,
                                                 struct LootsmithPack **pack);

// Moves to the newest save on disk, if there was one since the last call. Call it once a frame: it does not wait.
//
// If the save has errors, they are returned once, and the last good version stays. `has_changed` may be NULL.
struct LootsmithError *lootsmith_pack_poll(const struct LootsmithPack *pack,
                                           bool *has_changed);

// Reads the paths of `lootsmith_pack_load` again now. On an error the last good version stays.
struct LootsmithError *lootsmith_pack_reload(const struct LootsmithPack *pack);

// Gives `pack` the current version of `other`. This is how a pack from memory is reloaded. You still own `other`.
struct LootsmithError *lootsmith_pack_replace(const struct LootsmithPack *pack,
                                              const struct LootsmithPack *other);

// A hash of the pack's content.
struct LootsmithError *lootsmith_pack_version(const struct LootsmithPack *pack,
                                              struct LootsmithText **version);

// The pack's warnings and advice.
struct LootsmithError *lootsmith_pack_diagnostics(const struct LootsmithPack *pack,
                                                  struct LootsmithDiagnosticList **diagnostics);

// The ids of the tables, in load order.
struct LootsmithError *lootsmith_pack_tables(const struct LootsmithPack *pack,
                                             struct LootsmithIdList **tables);

// The ids of the items, in load order.
struct LootsmithError *lootsmith_pack_items(const struct LootsmithPack *pack, struct LootsmithIdList **items);

// An id that the pack does not define is an error.
struct LootsmithError *lootsmith_pack_item(const struct LootsmithPack *pack,
                                           const char* id,
                                           struct LootsmithItem **item);

// A player who has nothing yet. The name picks the player's own stream of draws.
struct LootsmithError *lootsmith_player_new(const char* name, struct LootsmithPlayer **player);

// The whole state, for the game's own save file.
struct LootsmithError *lootsmith_player_to_json(const struct LootsmithPlayer *player,
                                                struct LootsmithText **json);

// Restores a player that was saved by this release or an earlier one, in any language.
struct LootsmithError *lootsmith_player_from_json(const char* json, struct LootsmithPlayer **player);

struct LootsmithError *lootsmith_player_name(const struct LootsmithPlayer *player,
                                             struct LootsmithText **name);

// How many of an item the player has. It is 0 for any other text, since a player knows no pack.
struct LootsmithError *lootsmith_player_owned(const struct LootsmithPlayer *player,
                                              const char* item,
                                              uint64_t *count);

// How many of an item the player ever got, spent or not.
struct LootsmithError *lootsmith_player_gained(const struct LootsmithPlayer *player,
                                               const char* item,
                                               uint64_t *count);

// The failed tries so far on the rows with this pity id, such as `ore_mine/diamond`. It is 0 for any other text.
struct LootsmithError *lootsmith_player_pity(const struct LootsmithPlayer *player,
                                             const char* id,
                                             uint64_t *count);

// Each item that the player has, in the order of ids.
struct LootsmithError *lootsmith_player_inventory(const struct LootsmithPlayer *player,
                                                  struct LootsmithAmountList **inventory);

// The ids of the unlocked achievements.
struct LootsmithError *lootsmith_player_achievements(const struct LootsmithPlayer *player,
                                                     struct LootsmithIdList **achievements);

// Starts with one event of a new player, at the default inputs. Names are checked when you ask for an answer.
struct LootsmithError *lootsmith_query_new(const struct LootsmithPack *pack,
                                           const char* table,
                                           struct LootsmithQuery **query);

// Starts with this player's next event, at the roller's inputs and time. The query keeps a copy of them.
struct LootsmithError *lootsmith_query_from_roller(struct LootsmithRoller *roller,
                                                   const char* table,
                                                   const struct LootsmithPlayer *player,
                                                   struct LootsmithQuery **query);

// Sets an input, such as `luck`. The next three do the same for other types.
struct LootsmithError *lootsmith_query_set_float(struct LootsmithQuery *query,
                                                 const char* input,
                                                 double value);

struct LootsmithError *lootsmith_query_set_int(struct LootsmithQuery *query,
                                               const char* input,
                                               int64_t value);

struct LootsmithError *lootsmith_query_set_bool(struct LootsmithQuery *query, const char* input, bool value);

struct LootsmithError *lootsmith_query_set_text(struct LootsmithQuery *query,
                                                const char* input,
                                                const char* value);

// Starts with a status just granted. Repeat it to stack.
struct LootsmithError *lootsmith_query_add_status(struct LootsmithQuery *query, const char* status);

// Sets the time, for timed patches and the player's statuses.
struct LootsmithError *lootsmith_query_set_time(struct LootsmithQuery *query, int64_t unix_microseconds);

// Asks about this many events in a row, one second apart.
struct LootsmithError *lootsmith_query_set_within(struct LootsmithQuery *query, uint64_t events);

// Asks about an average event of a very long game, with the effects of pity and statuses. It replaces `within`.
struct LootsmithError *lootsmith_query_set_long_run(struct LootsmithQuery *query);

// The same seed, player and inputs give the same drops everywhere.
struct LootsmithError *lootsmith_roller_new(const struct LootsmithPack *pack,
                                            uint64_t seed,
                                            struct LootsmithRoller **roller);

// Sets an input, such as `luck`, for all later calls. The next three do the same for other types.
struct LootsmithError *lootsmith_roller_set_float(struct LootsmithRoller *roller,
                                                  const char* input,
                                                  double value);

struct LootsmithError *lootsmith_roller_set_int(struct LootsmithRoller *roller,
                                                const char* input,
                                                int64_t value);

struct LootsmithError *lootsmith_roller_set_bool(struct LootsmithRoller *roller,
                                                 const char* input,
                                                 bool value);

struct LootsmithError *lootsmith_roller_set_text(struct LootsmithRoller *roller,
                                                 const char* input,
                                                 const char* value);

// Sets the time for statuses and timed patches. Until it is first set, that is the system's clock.
struct LootsmithError *lootsmith_roller_set_time(struct LootsmithRoller *roller, int64_t unix_microseconds);

// Rolls the player's next event on a table, and applies it to the player. After an error, `event` is empty.
struct LootsmithError *lootsmith_roller_roll(struct LootsmithRoller *roller,
                                             const char* table,
                                             struct LootsmithPlayer *player,
                                             struct LootsmithEvent *event);

// As `lootsmith_roller_roll`, with the same drops, and explains each step. A failed event has its trace too.
struct LootsmithError *lootsmith_roller_trace(struct LootsmithRoller *roller,
                                              const char* table,
                                              struct LootsmithPlayer *player,
                                              struct LootsmithEvent *event);

// Crafts an item `times` times, or not at all. Here and in the next three, `event` gets only changes, and may be NULL.
struct LootsmithError *lootsmith_roller_craft(struct LootsmithRoller *roller,
                                              const char* item,
                                              uint64_t times,
                                              struct LootsmithPlayer *player,
                                              struct LootsmithEvent *event);

// Gives items that did not drop.
struct LootsmithError *lootsmith_roller_give(struct LootsmithRoller *roller,
                                             const char* item,
                                             uint64_t count,
                                             struct LootsmithPlayer *player,
                                             struct LootsmithEvent *event);

// Takes items away. It fails if the player has fewer.
struct LootsmithError *lootsmith_roller_take(struct LootsmithRoller *roller,
                                             const char* item,
                                             uint64_t count,
                                             struct LootsmithPlayer *player,
                                             struct LootsmithEvent *event);

// Grants a status, or one more stack of it.
struct LootsmithError *lootsmith_roller_grant(struct LootsmithRoller *roller,
                                              const char* status,
                                              struct LootsmithPlayer *player,
                                              struct LootsmithEvent *event);

// The player's active statuses, each with its stacks.
struct LootsmithError *lootsmith_roller_statuses(struct LootsmithRoller *roller,
                                                 const struct LootsmithPlayer *player,
                                                 struct LootsmithAmountList **statuses);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOOTSMITH_H */
