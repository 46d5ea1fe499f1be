/* A slow player in C, for batches of any width. It defects in every third call that it has made. */
#include <stdlib.h>
#include <string.h>
#include <tourney/ext/slow.h>

static tourney_status create(const tourney_setup* setup, void** batch) {
  *batch = calloc(setup->lanes, sizeof(uint32_t));
  return TOURNEY_OK;
}

static tourney_status show(void* batch, const tourney_round* round) {
  (void)batch, (void)round;
  return TOURNEY_OK;
}

static tourney_status act(void* batch, uint64_t round, uint32_t lanes, uint8_t* moves) {
  (void)batch, (void)round;
  memset(moves, 0, lanes);
  return TOURNEY_FAILED;
}

static tourney_status retire(void* batch, const tourney_lane_move* moves, uint32_t count,
                             uint32_t lanes) {
  uint32_t* const calls = batch;
  (void)lanes;
  for (uint32_t i = 0; i < count; ++i) calls[moves[i].to] = calls[moves[i].from];
  return TOURNEY_OK;
}

static void start(void* batch, const tourney_call* call) {
  uint32_t* const calls = (uint32_t*)batch + call->lane;
  ++*calls;
  call->answer(call->context, *calls % 3 == 0, calls, sizeof *calls);
}

static void wait_for_calls(double seconds) { (void)seconds; }

static tourney_status recall(void* batch, uint32_t lane, const void* changes, uint64_t bytes) {
  if (bytes != sizeof(uint32_t)) return TOURNEY_FAILED;
  memcpy((uint32_t*)batch + lane, changes, bytes);
  return TOURNEY_OK;
}

static const void* extension(const tourney_strategy* strategy, const char* id) {
  static const tourney_slow slow = {start, wait_for_calls, recall};
  (void)strategy;
  return strcmp(id, TOURNEY_EXT_SLOW) == 0 ? &slow : NULL;
}

TOURNEY_EXPORT const tourney_library* tourney_plugin_entry(void) {
  static const tourney_strategy counter = {.size = sizeof counter,
                                           .id = "slow-counter",
                                           .summary = "Defects in every third call.",
                                           .create = create,
                                           .prime = show,
                                           .act = act,
                                           .observe = show,
                                           .retire = retire,
                                           .destroy = free,
                                           .extension = extension};
  static const tourney_strategy* const strategies[] = {&counter};
  static const tourney_library library = {sizeof library, TOURNEY_ABI_VERSION, 1, strategies};
  return &library;
}
