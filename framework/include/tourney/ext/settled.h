/* Lets the host score the rest of a match without playing it, once play repeats for ever.
 *
 * Without noise, the host proposes a cycle of outcomes for a lane. If every seat promises to keep
 * to it for as long as the others do, it lasts by induction, and the lane is retired. */
#ifndef TOURNEY_EXT_SETTLED_H
#define TOURNEY_EXT_SETTLED_H

#include <tourney/abi.h>

#define TOURNEY_EXT_SETTLED "settled/1"

typedef struct tourney_cycle {
  uint32_t size;
  uint32_t period;
  uint64_t round;           /* The next round, which would be outcomes[0]. */
  const uint16_t* outcomes; /* Numbered as in tourney_setup. */
} tourney_cycle;

/* Called after observe. Neither call changes a later move or asks for a stream's key. */
typedef struct tourney_settled {
  /* Clears `candidates[lane]` where it is too early to call `repeats`. May be NULL. */
  void (*screen)(void* batch, uint32_t lanes, uint8_t* candidates);
  /* Nonzero promises: from its present state this lane plays its part of the cycle for ever,
   * with certainty, as long as the others play theirs. */
  int32_t (*repeats)(void* batch, uint32_t lane, const tourney_cycle* cycle);
} tourney_settled;

#endif
