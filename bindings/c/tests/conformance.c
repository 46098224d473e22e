// Runs bindings/conformance/cases.txt, whose path is its argument, on a small stack.

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lootsmith.h"
#include "support.h"

enum { MOST_FILES = 8, MOST_WORDS = 4, LONGEST_TEXT = 4096 };

typedef struct {
  char path[LONGEST_TEXT];
  char content[LONGEST_TEXT];
} File;

static File files[MOST_FILES];
static size_t file_count;
static char folder[LONGEST_TEXT];
static LootsmithPack *pack;
static LootsmithRoller *roller;
static LootsmithPlayer *player;
static LootsmithQuery *query;
static LootsmithEvent event;

static const char *words[MOST_WORDS];
static char answer[LONGEST_TEXT];

static bool is(const char *command) { return strcmp(words[0], command) == 0; }

static uint64_t whole(const char *text) { return strtoull(text, NULL, 10); }

static int64_t microseconds(const char *seconds) { return (int64_t)whole(seconds) * 1000000; }

static const char *or_dash(const char *text) { return text != NULL ? text : "-"; }

// Adds to the answer. A space at the start of the answer is left out.
__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
  size_t length = strlen(answer);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(answer + length, sizeof answer - length, format + (length == 0 && format[0] == ' '), arguments);
  va_end(arguments);
}

// Says and frees the error, if there is one.
static bool succeeds(LootsmithError *error) {
  static const char *const kinds[] = {"internal", "io",      "invalid_pack", "invalid_argument",
                                      "script",   "refused", "too_large"};
  if (error == NULL) {
    return true;
  }
  say("error %s", kinds[error->kind]);
  if (error->diagnostic_count > 0) {
    say(" %s@%s:%zu", error->diagnostics[0].code, error->diagnostics[0].file, error->diagnostics[0].line);
  }
  lootsmith_free(error);
  return false;
}

static void say_property(const LootsmithProperty *property) {
  say(",%s=", property->name);
  switch (property->type) {
  case LOOTSMITH_PROPERTY_TYPE_BOOL:
    say("%s", property->as_bool ? "true" : "false");
    break;
  case LOOTSMITH_PROPERTY_TYPE_INT:
    say("%" PRId64, property->as_int);
    break;
  case LOOTSMITH_PROPERTY_TYPE_FLOAT:
    say("%.9f", property->as_float);
    break;
  case LOOTSMITH_PROPERTY_TYPE_TEXT:
    say("%s", property->as_text);
    break;
  }
}

static void say_stack(const LootsmithStack *stack) {
  say(" %s*%" PRIu64, stack->item, stack->count);
  for (size_t index = 0; index < stack->property_count; index++) {
    say_property(&stack->properties[index]);
  }
}

static void say_event(LootsmithError *error) {
  succeeds(error);
  for (size_t index = 0; index < event.drop_count; index++) {
    say_stack(&event.drops[index]);
  }
  for (size_t index = 0; index < event.stack_count; index++) {
    if (event.stacks[index].property_count > 0) {
      say_stack(&event.stacks[index]);
    }
  }
  for (size_t index = 0; index < event.change_count; index++) {
    say(" %c%s", "+-!"[event.changes[index].kind], event.changes[index].id);
  }
  for (size_t index = 0; index < event.trace_count; index++) {
    if (event.trace[index].file != NULL) {
      say(" traced %s", event.trace[index].file);
      break;
    }
  }
}

static void say_digest(const char *table, uint64_t count) {
  uint32_t digest = 0;
  for (uint64_t index = 0; index < count; index++) {
    say_event(lootsmith_roller_roll(roller, table, player, &event));
    say("\n");
    for (const char *byte = answer; *byte != '\0'; byte++) {
      digest = 31 * digest + (unsigned char)*byte;
    }
    answer[0] = '\0';
  }
  say("%" PRIu32, digest);
}

static void say_ids(LootsmithIdList *list) {
  for (size_t index = 0; index < list->count; index++) {
    say(" %s", list->ids[index]);
  }
  lootsmith_free(list);
}

static void say_amounts(LootsmithAmountList *list) {
  for (size_t index = 0; index < list->count; index++) {
    say(" %s*%" PRIu64, list->amounts[index].id, list->amounts[index].count);
  }
  lootsmith_free(list);
}

static void say_optional_float(bool is_there, double number) { is_there ? say("%.9f", number) : say("-"); }

static void say_item(const LootsmithItem *item) {
  say("%s|%s|%s|", item->name, or_dash(item->type), or_dash(item->rarity));
  for (size_t index = 0; index < item->tag_count; index++) {
    say("%s%s", index > 0 ? " " : "", item->tags[index]);
  }
  say("|");
  say_optional_float(item->has_value, item->value);
  item->max_stack > 0 ? say("|%" PRIu64, item->max_stack) : say("|-");
  say("|%s", or_dash(item->extra));
}

static void say_estimate(const LootsmithEstimate *estimate) {
  static const char *const methods[] = {"exact", "bounded", "sampled", "partial"};
  say("%s [", methods[estimate->method]);
  for (size_t index = 0; index < estimate->caveat_count; index++) {
    say("%s%s", index > 0 ? " " : "", estimate->caveats[index].kind);
  }
  say("]");
}

static void say_odds(const LootsmithOdds *odds) {
  say_estimate(&odds->estimate);
  for (size_t index = 0; index < odds->item_count; index++) {
    say(" %s:%.9f:%.9f", odds->items[index].item, odds->items[index].chance, odds->items[index].mean);
  }
  say(" empty %.9f failure %.9f value ", odds->empty, odds->failure);
  say_optional_float(odds->has_value, odds->value);
}

static LootsmithError *load(LootsmithPack **loaded) {
  LootsmithFile list[MOST_FILES];
  for (size_t index = 0; index < file_count; index++) {
    list[index] = (LootsmithFile){files[index].path, files[index].content, strlen(files[index].content)};
  }
  const char *folders[] = {folder};
  return lootsmith_pack_from_files(list, file_count, folders, folder[0] != '\0', loaded);
}

static LootsmithError *reload(void) {
  LootsmithPack *loaded;
  LootsmithError *error = load(&loaded);
  if (error == NULL) {
    error = lootsmith_pack_replace(pack, loaded);
  }
  lootsmith_free(loaded);
  return error;
}

static LootsmithError *set_input(const char *type, const char *name, const char *value) {
  if (strcmp(type, "float") == 0) {
    return lootsmith_roller_set_float(roller, name, strtod(value, NULL));
  }
  if (strcmp(type, "int") == 0) {
    return lootsmith_roller_set_int(roller, name, strtoll(value, NULL, 10));
  }
  if (strcmp(type, "bool") == 0) {
    return lootsmith_roller_set_bool(roller, name, strcmp(value, "true") == 0);
  }
  return lootsmith_roller_set_text(roller, name, value);
}

// The commands whose answer is `ok`.
static LootsmithError *act(void) {
  LootsmithError *error = NULL;
  if (is("forget")) {
    file_count = 0;
  } else if (is("load")) {
    snprintf(folder, sizeof folder, "%s", words[1]);
    lootsmith_free(pack);
    error = load(&pack);
  } else if (is("reload")) {
    error = reload();
  } else if (is("roller")) {
    lootsmith_free(roller);
    error = lootsmith_roller_new(pack, whole(words[1]), &roller);
  } else if (is("player")) {
    lootsmith_free(player);
    error = lootsmith_player_new(words[1], &player);
  } else if (is("save_and_restore")) {
    LootsmithText *json;
    must(lootsmith_player_to_json(player, &json));
    lootsmith_free(player);
    error = lootsmith_player_from_json(json->text, &player);
    lootsmith_free(json);
  } else if (is("set")) {
    error = set_input(words[1], words[2], words[3]);
  } else if (is("time")) {
    error = lootsmith_roller_set_time(roller, microseconds(words[1]));
  } else if (is("ask")) {
    lootsmith_free(query);
    error = lootsmith_query_new(pack, words[1], &query);
  } else if (is("with_input")) {
    error = lootsmith_query_set_float(query, words[1], strtod(words[2], NULL));
  } else if (is("with_status")) {
    error = lootsmith_query_add_status(query, words[1]);
  } else if (is("ask_roller")) {
    lootsmith_free(query);
    error = lootsmith_query_from_roller(roller, words[1], player, &query);
  } else if (is("at")) {
    error = lootsmith_query_set_time(query, microseconds(words[1]));
  } else if (is("within")) {
    error = lootsmith_query_set_within(query, whole(words[1]));
  } else {
    EXPECT(is("long_run"));
    error = lootsmith_query_set_long_run(query);
  }
  return error;
}

// This and the next three return false if the command is not theirs.
static bool answer_about_pack(void) {
  LootsmithIdList *ids;
  if (is("warnings")) {
    LootsmithDiagnosticList *list;
    must(lootsmith_pack_diagnostics(pack, &list));
    for (size_t index = 0; index < list->count; index++) {
      const LootsmithDiagnostic *warning = &list->diagnostics[index];
      say(" %s@%s:%zu:%zu", warning->code, warning->file, warning->line, warning->column);
    }
    lootsmith_free(list);
  } else if (is("tables")) {
    must(lootsmith_pack_tables(pack, &ids));
    say_ids(ids);
  } else if (is("items")) {
    must(lootsmith_pack_items(pack, &ids));
    say_ids(ids);
  } else if (is("item")) {
    LootsmithItem *item;
    if (succeeds(lootsmith_pack_item(pack, words[1], &item))) {
      say_item(item);
    }
    lootsmith_free(item);
  } else {
    return false;
  }
  return true;
}

static bool answer_about_roller(void) {
  if (is("roll")) {
    say_event(lootsmith_roller_roll(roller, words[1], player, &event));
  } else if (is("rolls")) {
    say_digest(words[1], whole(words[2]));
  } else if (is("trace")) {
    say_event(lootsmith_roller_trace(roller, words[1], player, &event));
  } else if (is("luck")) {
    say("%.9f", event.luck);
  } else if (is("craft")) {
    say_event(lootsmith_roller_craft(roller, words[1], whole(words[2]), player, &event));
  } else if (is("give")) {
    say_event(lootsmith_roller_give(roller, words[1], whole(words[2]), player, &event));
  } else if (is("take")) {
    say_event(lootsmith_roller_take(roller, words[1], whole(words[2]), player, &event));
  } else if (is("grant")) {
    say_event(lootsmith_roller_grant(roller, words[1], player, &event));
  } else if (is("statuses")) {
    LootsmithAmountList *statuses;
    must(lootsmith_roller_statuses(roller, player, &statuses));
    say_amounts(statuses);
  } else {
    return false;
  }
  return true;
}

static bool answer_about_player(void) {
  uint64_t count;
  if (is("restore")) {
    LootsmithPlayer *restored;
    LootsmithText *name = NULL;
    if (succeeds(lootsmith_player_from_json(words[1], &restored))) {
      lootsmith_free(player);
      player = restored;
      must(lootsmith_player_name(player, &name));
      say("%s", name->text);
    }
    lootsmith_free(name);
  } else if (is("inventory")) {
    LootsmithAmountList *inventory;
    must(lootsmith_player_inventory(player, &inventory));
    say_amounts(inventory);
  } else if (is("holding")) {
    must(lootsmith_player_owned(player, words[1], &count));
    say("owned %" PRIu64, count);
    must(lootsmith_player_gained(player, words[1], &count));
    say(" gained %" PRIu64, count);
  } else if (is("achievements")) {
    LootsmithIdList *achievements;
    must(lootsmith_player_achievements(player, &achievements));
    say_ids(achievements);
  } else if (is("pity")) {
    must(lootsmith_player_pity(player, words[1], &count));
    say("%" PRIu64, count);
  } else {
    return false;
  }
  return true;
}

static bool answer_about_odds(void) {
  if (is("odds")) {
    LootsmithOdds *odds;
    if (succeeds(lootsmith_query_odds(query, &odds))) {
      say_odds(odds);
    }
    lootsmith_free(odds);
  } else if (is("rate")) {
    LootsmithRate *rate;
    if (succeeds(lootsmith_query_rate(query, words[1], &rate))) {
      say_estimate(&rate->estimate);
      say(" %.9f %.9f", rate->chance, rate->mean);
    }
    lootsmith_free(rate);
  } else if (is("tries")) {
    LootsmithTries *tries;
    must(lootsmith_query_tries(query, words[1], strtod(words[2], NULL), &tries));
    say_estimate(&tries->estimate);
    tries->is_reachable ? say(" %" PRIu64, tries->tries) : say(" never");
    lootsmith_free(tries);
  } else {
    return false;
  }
  return true;
}

static void run_command(char *line) {
  const char *expected = "ok";
  char *arrow = strstr(line, " =>");
  if (arrow != NULL) {
    *arrow = '\0';
    expected = arrow + strspn(arrow + 3, " ") + 3;
  }
  for (size_t index = 0; index < MOST_WORDS; index++) {
    const char *word = strtok(index == 0 ? line : NULL, " ");
    words[index] = word != NULL ? word : "";
  }
  answer[0] = '\0';
  bool is_answered =
      answer_about_pack() || answer_about_roller() || answer_about_player() || answer_about_odds();
  if (!is_answered && succeeds(act())) {
    say("ok");
  }
  if (strcmp(answer, expected) != 0) {
    fprintf(stderr, "%s %s => %s\n    gave %s\n", words[0], words[1], expected, answer);
    exit(1);
  }
}

static File *start_file(const char *path) {
  size_t index = 0;
  while (index < file_count && strcmp(files[index].path, path) != 0) {
    index++;
  }
  EXPECT(index < MOST_FILES);
  file_count += index == file_count;
  snprintf(files[index].path, LONGEST_TEXT, "%s", path);
  files[index].content[0] = '\0';
  return &files[index];
}

static void *run_cases(void *path) {
  FILE *cases = fopen(path, "r");
  EXPECT(cases != NULL);
  File *file = &files[0];
  char line[LONGEST_TEXT / 2];
  while (fgets(line, sizeof line, cases) != NULL) {
    if (line[0] == '|') {
      strncat(file->content, line + 2, LONGEST_TEXT - strlen(file->content) - 1);
      continue;
    }
    line[strcspn(line, "\n")] = '\0';
    if (strncmp(line, "file ", 5) == 0) {
      file = start_file(line + 5);
    } else if (line[0] != '\0' && line[0] != '#') {
      run_command(line);
    }
  }
  fclose(cases);
  EXPECT(pack != NULL);
  lootsmith_free(pack);
  lootsmith_free(roller);
  lootsmith_free(player);
  lootsmith_free(query);
  return NULL;
}

int main(int argc, char **argv) {
  EXPECT(argc == 2);
  pthread_join(start_on_small_stack(run_cases, argv[1]), NULL);
  return 0;
}
