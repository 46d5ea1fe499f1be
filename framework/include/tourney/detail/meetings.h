/* A quicker way through a society's meetings, for a bundled learner. It changes no result. It is no
 * part of the ABI: the guard and the sandbox do not pass it on.
 *
 * Without it, each meeting costs a call of `stream_key` for every lane, and a `save` and a `load`
 * (ext/learner.h) for every lane that has no partner. */
#ifndef TOURNEY_DETAIL_MEETINGS_H
#define TOURNEY_DETAIL_MEETINGS_H

#include <tourney/abi.h>

#define TOURNEY_EXT_MEETINGS "tourney-private-meetings/1"

typedef struct tourney_meetings {
  /* The host may call this in place of `start_episode`. `keys` has what `stream_key` now gives for
   * each lane. The `resting` lanes sit the meeting out: their moves must be legal, and are ignored.
   * With TOURNEY_REFUSED the batch must be as it was, and the host does not call this again. */
  tourney_status (*start)(void* batch, const uint64_t* keys, const uint32_t* resting,
                          uint32_t resting_count);
  /* Follows the meeting's last `observe`. Each resting lane must now know what it knew at the
   * start, and its exploration must be where it was then. */
  tourney_status (*end)(void* batch);
} tourney_meetings;

#endif
