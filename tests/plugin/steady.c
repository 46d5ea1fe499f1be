/* Always plays one move. CMakeLists.txt builds it in several ways. */
#include <signal.h>
#include <string.h>
#include <tourney/abi.h>

#ifdef DEFECTING
#define MOVE 1
#else
#define MOVE 0
#endif

static tourney_status create(const tourney_setup* setup, void** batch) {
  *batch = (void*)setup;
  return TOURNEY_OK;
}

static tourney_status ignore(void* batch, const tourney_round* round) {
  (void)batch, (void)round;
  return TOURNEY_OK;
}

static tourney_status act(void* batch, uint64_t round, uint32_t lanes, uint8_t* moves) {
  (void)batch, (void)round;
  memset(moves, MOVE, lanes);
  return TOURNEY_OK;
}

static tourney_status retire(void* batch, const tourney_lane_move* moves, uint32_t count,
                             uint32_t lanes) {
  (void)batch, (void)moves, (void)count, (void)lanes;
  return TOURNEY_OK;
}

static void destroy(void* batch) { (void)batch; }

TOURNEY_EXPORT const tourney_library* tourney_plugin_entry(void) {
  static const tourney_strategy steady = {.size = sizeof steady,
                                          .id = "steady",
                                          .summary = "Always plays one move.",
                                          .create = create,
                                          .prime = ignore,
                                          .act = act,
                                          .observe = ignore,
                                          .retire = retire,
                                          .destroy = destroy};
  static const tourney_strategy* const strategies[] = {&steady};
  static tourney_library library = {sizeof library, TOURNEY_ABI_VERSION, 1, strategies};
#ifdef FUTURE_ABI
  library.abi_version = 99;
#endif
#ifdef CRASHING
  raise(SIGSEGV);
#endif
  return &library;
}
