/* A plugin on the first ABI header alone. It bears a grudge after `patience` defections. */
#include <stdlib.h>

#include "abi.h"

/* A batch is, for each lane, how many more defections it will put up with. */
static tourney_status create(const tourney_setup* setup, void** batch) {
  if (setup->payoffs[2] <= setup->payoffs[0]) {
    setup->host->explain(setup->host->context, "nobody is tempted to defect in this game");
    return TOURNEY_REFUSED;
  }
  int64_t* left = malloc(setup->lanes * sizeof *left);
  if (left == NULL) return TOURNEY_FAILED;
  for (uint32_t lane = 0; lane < setup->lanes; ++lane) {
    left[lane] = setup->parameters[lane][0].integer;
  }
  *batch = left;
  return TOURNEY_OK;
}

static tourney_status act(void* batch, uint64_t round, uint32_t lanes, uint8_t* moves) {
  const int64_t* left = batch;
  for (uint32_t lane = 0; lane < lanes; ++lane) moves[lane] = left[lane] < 0;
  (void)round;
  return TOURNEY_OK;
}

static tourney_status observe(void* batch, const tourney_round* round) {
  int64_t* left = batch;
  for (uint32_t lane = 0; lane < round->lanes; ++lane) left[lane] -= round->moves[1][lane];
  return TOURNEY_OK;
}

static tourney_status retire(void* batch, const tourney_lane_move* moves, uint32_t count,
                             uint32_t lanes) {
  int64_t* left = batch;
  for (uint32_t i = 0; i < count; ++i) left[moves[i].to] = left[moves[i].from];
  (void)lanes;
  return TOURNEY_OK;
}

static const tourney_parameter patience = {.size = sizeof patience,
                                           .type = TOURNEY_INTEGER,
                                           .flags = TOURNEY_PER_LANE,
                                           .name = "patience",
                                           .help = "The defections that it lets pass.",
                                           .fallback = {1, 0, ""},
                                           .maximum = 100};
static const tourney_parameter* const parameters[] = {&patience};

static const tourney_strategy grudger = {
    .size = sizeof grudger,
    .needs = TOURNEY_NEEDS_TWO_PLAYERS | TOURNEY_NEEDS_TWO_ACTIONS,
    .id = "old-grudger",
    .summary = "Defects for good once its patience is spent.",
    .parameter_count = 1,
    .parameters = parameters,
    .create = create,
    .prime = observe,
    .act = act,
    .observe = observe,
    .retire = retire,
    .destroy = free};
static const tourney_strategy* const strategies[] = {&grudger};

TOURNEY_EXPORT const tourney_library* tourney_plugin_entry(void) {
  static const tourney_library library = {sizeof library, CLAIMED_VERSION, 1, strategies};
  return &library;
}
