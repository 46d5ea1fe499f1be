/* A strategy in C99: a struct, three functions named after it, and two macros.
 *
 *   typedef struct grudger { bool wronged; } grudger;
 *   static const char* grudger_start(grudger* self, const tourney_value* parameters,
 *                                    const tourney_turn* turn) { return NULL; }
 *   static int grudger_act(grudger* self, const tourney_turn* turn) { return self->wronged; }
 *   static void grudger_observe(grudger* self, const tourney_seen* last) {
 *     self->wronged |= last->other == TOURNEY_DEFECT;
 *   }
 *   TOURNEY_C_STRATEGY(grudger, .id = "grudger", .summary = "Never forgives.");
 *   TOURNEY_C_LIBRARY(&grudger_strategy);
 *
 * Each match has its own struct, zeroed before `start`, which returns NULL or its reason to refuse
 * the spec. The struct is moved by assignment and dropped without a call, so it owns nothing. */
#ifndef TOURNEY_STRATEGY_H
#define TOURNEY_STRATEGY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <tourney/abi.h>
#include <tourney/outcome.h>
#include <tourney/random.h>

enum { TOURNEY_COOPERATE = 0, TOURNEY_DEFECT = 1 };

/* Where a match stands. Valid during the call. */
typedef struct tourney_turn {
  const tourney_setup* setup;
  uint64_t round; /* From 0. */
  uint32_t lane;
  uint64_t* position; /* In its random stream, or 0 before the first draw. */
} tourney_turn;

/* One round as the player saw it. Valid during the call. */
typedef struct tourney_seen {
  int own;      /* Its executed move. */
  int intended; /* Its move before noise. */
  int other;    /* The opponent's executed move. Among more than two players, read `others`. */
  int outcome;  /* The joint action: CC, CD, DC, DD in a dilemma. */
  double payoff;
  bool opening; /* A round of the random opening, which a learner must not learn from. */
  const tourney_turn* turn;
  int others; /* All other players' moves as one number. */
} tourney_seen;

/* 64 bits from the player's own stream, which is the one that the C++ SDK draws from. */
static inline uint64_t tourney_draw(const tourney_turn* turn) {
  const tourney_host* host = turn->setup->host;
  if (*turn->position == 0) *turn->position = host->stream_key(host->context, turn->lane);
  *turn->position += TOURNEY_RANDOM_STEP;
  return tourney_random_mix(*turn->position);
}

/* True with probability p. If p is 0 or 1 it avoids a first draw, which marks a match as random. */
static inline bool tourney_chance(const tourney_turn* turn, double p) {
  if (*turn->position == 0 && (p <= 0 || p >= 1)) return p >= 1;
  return tourney_random_unit(tourney_draw(turn)) < p;
}

static inline tourney_seen tourney_seen_in(const tourney_round* round, const tourney_turn* turn,
                                           bool opening) {
  const tourney_setup* setup = turn->setup;
  const int own = round->moves[0][turn->lane];
  const int other =
      (int)tourney_outcome_of(setup->actions + 1, setup->players - 1, round->moves + 1, turn->lane);
  const int outcome =
      (int)tourney_outcome_of(setup->actions, setup->players, round->moves, turn->lane);
  const tourney_seen seen = {
      own,  round->intended[turn->lane], other, outcome, setup->payoffs[outcome], opening, turn,
      other};
  return seen;
}

/* Rows for TOURNEY_PARAMETERS. */
#define TOURNEY_INTEGER_PARAMETER(name, fallback, minimum, maximum, help) \
  TOURNEY_DETAIL_PARAMETER(TOURNEY_INTEGER, name, help, fallback, 0, "", minimum, maximum)
#define TOURNEY_REAL_PARAMETER(name, fallback, minimum, maximum, help) \
  TOURNEY_DETAIL_PARAMETER(TOURNEY_REAL, name, help, 0, fallback, "", minimum, maximum)
#define TOURNEY_FLAG_PARAMETER(name, fallback, help) \
  TOURNEY_DETAIL_PARAMETER(TOURNEY_FLAG, name, help, fallback, 0, "", 0, 1)
#define TOURNEY_TEXT_PARAMETER(name, fallback, help) \
  TOURNEY_DETAIL_PARAMETER(TOURNEY_TEXT, name, help, 0, 0, fallback, 0, 0)

/* clang-format off */
#define TOURNEY_DETAIL_PARAMETER(type, name, help, integer, real, text, minimum, maximum)   \
  &(const tourney_parameter){sizeof(tourney_parameter), type, TOURNEY_PER_LANE, name, help, \
                             {integer, real, text}, minimum, maximum, NULL}

#define TOURNEY_DETAIL_COUNT(...) (sizeof((const void*[]){__VA_ARGS__}) / sizeof(const void*))

/* An argument of TOURNEY_C_STRATEGY. `start` gets the values in this order. */
#define TOURNEY_PARAMETERS(...)                         \
  .parameter_count = TOURNEY_DETAIL_COUNT(__VA_ARGS__), \
  .parameters = (const tourney_parameter* const[]){__VA_ARGS__}

/* Defines T_strategy, whose other members the remaining arguments give by name. */
#define TOURNEY_C_STRATEGY(T, ...)                                                             \
  typedef struct { T state; uint64_t position; } T##_lane;                                     \
  typedef struct { const tourney_setup* setup; T##_lane lanes[]; } T##_batch;                  \
                                                                                               \
  static tourney_status T##_create(const tourney_setup* setup, void** out) {                   \
    T##_batch* batch = calloc(1, sizeof(T##_batch) + setup->lanes * sizeof(T##_lane));         \
    if (batch == NULL) {                                                                       \
      setup->host->explain(setup->host->context, "it ran out of memory");                      \
      return TOURNEY_OUT_OF_MEMORY;                                                            \
    }                                                                                          \
    batch->setup = setup;                                                                      \
    for (uint32_t i = 0; i < setup->lanes; ++i) {                                              \
      const tourney_turn turn = {setup, 0, i, &batch->lanes[i].position};                      \
      const char* refusal = T##_start(&batch->lanes[i].state, setup->parameters[i], &turn);    \
      if (refusal == NULL) continue;                                                           \
      setup->host->explain(setup->host->context, refusal);                                     \
      free(batch);                                                                             \
      return TOURNEY_REFUSED;                                                                  \
    }                                                                                          \
    *out = batch;                                                                              \
    return TOURNEY_OK;                                                                         \
  }                                                                                            \
                                                                                               \
  static tourney_status T##_act_lanes(void* own, uint64_t round, uint32_t lanes,               \
                                      uint8_t* moves) {                                        \
    T##_batch* batch = own;                                                                    \
    for (uint32_t i = 0; i < lanes; ++i) {                                                     \
      const tourney_turn turn = {batch->setup, round, i, &batch->lanes[i].position};           \
      const unsigned move = (unsigned)T##_act(&batch->lanes[i].state, &turn);                  \
      moves[i] = move < UINT8_MAX ? (uint8_t)move : UINT8_MAX; /* Must not wrap round. */    \
    }                                                                                          \
    return TOURNEY_OK;                                                                         \
  }                                                                                            \
                                                                                               \
  /* Whether `observe` reads `other`: two copies see different values, and are compared. */                     \
  static bool T##_reads_other(const T##_lane* lane, tourney_seen seen) {                       \
    T##_lane copies[2];                                                                        \
    tourney_turn turn = *seen.turn;                                                            \
    seen.turn = &turn;                                                                         \
    for (int i = 0; i < 2; ++i) {                                                              \
      memcpy(&copies[i], lane, sizeof *lane);                                                  \
      turn.position = &copies[i].position;                                                     \
      seen.other = i;                                                                          \
      T##_observe(&copies[i].state, &seen);                                                    \
    }                                                                                          \
    return memcmp((const char*)copies, (const char*)(copies + 1), sizeof *lane) != 0;          \
  }                                                                                            \
                                                                                               \
  static inline tourney_status T##_show(T##_batch* batch, const tourney_round* round,          \
                                        bool opening) {                                        \
    for (uint32_t i = 0; i < round->lanes; ++i) {                                              \
      const tourney_turn turn = {batch->setup, round->number, i, &batch->lanes[i].position};   \
      const tourney_seen seen = tourney_seen_in(round, &turn, opening);                        \
      if (batch->setup->players > 2 && T##_reads_other(&batch->lanes[i], seen)) {              \
        const tourney_host* host = batch->setup->host;                                         \
        host->explain(host->context, "it reads `other` in a game of more than two players. "   \
                                     "Read `others`, which is all their moves as one number"); \
        return TOURNEY_FAILED;                                                                 \
      }                                                                                        \
      T##_observe(&batch->lanes[i].state, &seen);                                              \
    }                                                                                          \
    return TOURNEY_OK;                                                                         \
  }                                                                                            \
  static tourney_status T##_prime_lanes(void* own, const tourney_round* round) {               \
    return T##_show(own, round, true);                                                         \
  }                                                                                            \
  static tourney_status T##_observe_lanes(void* own, const tourney_round* round) {             \
    return T##_show(own, round, false);                                                        \
  }                                                                                            \
                                                                                               \
  static tourney_status T##_retire(void* own, const tourney_lane_move* moves, uint32_t count,  \
                                   uint32_t lanes) {                                           \
    T##_lane* held = ((T##_batch*)own)->lanes;                                                 \
    for (uint32_t i = 0; i < count; ++i) held[moves[i].to] = held[moves[i].from];              \
    (void)lanes;                                                                               \
    return TOURNEY_OK;                                                                         \
  }                                                                                            \
                                                                                               \
  const tourney_strategy T##_strategy = {                                                      \
      .size = sizeof(tourney_strategy), .create = T##_create, .prime = T##_prime_lanes,        \
      .act = T##_act_lanes, .observe = T##_observe_lanes, .retire = T##_retire,                \
      .destroy = free, __VA_ARGS__}

/* Exports these strategies, given as pointers. Once in a library. */
#define TOURNEY_C_LIBRARY(...)                                                           \
  TOURNEY_EXPORT const tourney_library* tourney_plugin_entry(void) {                     \
    static const tourney_strategy* const offered[] = {__VA_ARGS__};                      \
    static const tourney_library library = {sizeof library, TOURNEY_ABI_VERSION,         \
                                            TOURNEY_DETAIL_COUNT(__VA_ARGS__), offered}; \
    return &library;                                                                     \
  }                                                                                      \
  tourney_entry_function tourney_plugin_entry
/* clang-format on */

#endif
