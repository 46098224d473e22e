// What the C tests share.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "lootsmith.h"

// The smallest default of any system, which is musl's.
enum { SMALL_STACK = 128 << 10 };

#define EXPECT(condition)                                                                                    \
  do {                                                                                                       \
    if (!(condition)) {                                                                                      \
      fprintf(stderr, "line %d: not true: %s\n", __LINE__, #condition);                                      \
      exit(1);                                                                                               \
    }                                                                                                        \
  } while (false)

static inline void must(const LootsmithError *error) {
  if (error != NULL) {
    fprintf(stderr, "%s\n", error->message);
    exit(1);
  }
}

static inline pthread_t start_on_small_stack(void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  EXPECT(pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0);
  pthread_t thread;
  EXPECT(pthread_create(&thread, &attributes, work, argument) == 0);
  pthread_attr_destroy(&attributes);
  return thread;
}

#endif
