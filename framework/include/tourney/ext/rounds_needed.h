/* How long a match a strategy needs, so that a spec without `rounds` gives a learner time. */
#ifndef TOURNEY_EXT_ROUNDS_NEEDED_H
#define TOURNEY_EXT_ROUNDS_NEEDED_H

#include <tourney/abi.h>

#define TOURNEY_EXT_ROUNDS_NEEDED "rounds-needed/1"

typedef struct tourney_rounds {
  uint64_t match;     /* The length of match that it needs, or 0 for any length. */
  uint64_t exploring; /* The rounds at the start that it spends exploring, or 0. */
} tourney_rounds;

typedef struct tourney_rounds_needed {
  /* Called before any batch, with one entrant's values in the order of the strategy's parameters.
   * `rounds` starts as zeros. The host serves only `explain`. All is valid only during the call. */
  tourney_status (*ask)(const tourney_strategy* strategy, const tourney_value* parameters,
                        const tourney_host* host, tourney_rounds* rounds);
} tourney_rounds_needed;

#endif
