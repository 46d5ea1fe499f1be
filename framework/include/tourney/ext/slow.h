/* A player whose moves are slow or cost money, such as one that asks a language model.
 *
 * The host never calls its `act`. It starts a call for each move, keeps many under way at once,
 * repeats those that fail, and stores each answer so that no move is asked for twice. A lane has at
 * most one call under way. Its batch gets no other function but these until every such call has
 * ended. */
#ifndef TOURNEY_EXT_SLOW_H
#define TOURNEY_EXT_SLOW_H

#include <tourney/abi.h>

#define TOURNEY_EXT_SLOW "slow/1"

/* One request for a move. It is valid until `answer` or `fail` ends it. Use its functions only from
 * within `start` or `wait`, on their thread. The host copies what they are given. */
typedef struct tourney_call {
  uint32_t size;
  uint32_t lane;
  uint64_t round;
  double seconds; /* The call must fail if it has had no answer in this time. */
  void* context;
  /* Says that the code which runs next belongs to this call, so that a crash is blamed rightly. */
  void (*resume)(void* context);
  /* `changes` is all that `recall` needs to leave the lane as this call has left it. */
  void (*answer)(void* context, uint8_t move, const void* changes, uint64_t bytes);
  /* The lane must be as it was before the call. With `final`, it is a fault and is not repeated. */
  void (*fail)(void* context, const char* reason, int32_t final);
} tourney_call;

typedef struct tourney_slow {
  /* Starts a call, and returns without waiting for it. */
  void (*start)(void* batch, const tourney_call* call);
  /* Lets the calls of all batches whose strategies have this function go on. Returns once some have
   * ended, or after that time. */
  void (*wait)(double seconds);
  /* Stands in for a call whose answer was stored. */
  tourney_status (*recall)(void* batch, uint32_t lane, const void* changes, uint64_t bytes);
} tourney_slow;

#endif
