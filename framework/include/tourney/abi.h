/* The binary interface between the tourney host and a plugin library.
 *
 * A call advances a batch of independent matches, its lanes, for one seat. All lanes of a batch
 * are at the same round of the same game. Calls come from one thread, in this order:
 *
 *   create, prime*, (act, observe, retire?)*, destroy
 *
 * A struct that starts with `size` may gain members at its end; read none beyond `size`.
 * Every array indexed by lane holds a whole number of TOURNEY_LANE_BLOCK entries. The spare ones
 * may be read and, in an output, overwritten. Spare moves from the host are legal moves. */
#ifndef TOURNEY_ABI_H
#define TOURNEY_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TOURNEY_ABI_VERSION 1
#define TOURNEY_LANE_BLOCK 64
#define TOURNEY_EXPORT __attribute__((visibility("default")))

/* Whether the struct at `pointer` is long enough to have this member. An older host's may not be.
 */
#define TOURNEY_HAS(type, pointer, member) ((pointer)->size > offsetof(type, member))

typedef int32_t tourney_status;
enum {
  TOURNEY_OK = 0,
  TOURNEY_REFUSED = 1, /* From create: these parameters or this game do not suit. A spec error. */
  TOURNEY_FAILED = 2,  /* Disqualifies the entrant. */
  TOURNEY_OUT_OF_MEMORY = 3 /* An allocation failed. The host retries with fewer lanes. */
};

enum {
  TOURNEY_INTEGER = 0,
  TOURNEY_REAL = 1,
  TOURNEY_FLAG = 2,       /* 0 or 1, in `integer`. */
  TOURNEY_TEXT = 3,       /* UTF-8. A YAML list arrives as "a b c", nested rows as "a b; c d". */
  TOURNEY_BIG_INTEGER = 4 /* Not negative, of any size, as decimal digits in `text`. */
};

typedef struct tourney_value {
  int64_t integer;
  double real;
  const char* text;
} tourney_value;

enum {
  TOURNEY_REQUIRED = 1, /* There is no default. */
  TOURNEY_PER_LANE = 2, /* The lanes of one batch may differ in this parameter. */
  /* Specs and results show it only where it is given, so that adding it changes no earlier run. */
  TOURNEY_OMIT_DEFAULT = 4
};

typedef struct tourney_parameter {
  uint32_t size;
  uint32_t type;
  uint32_t flags;
  const char* name;
  const char* help;
  tourney_value fallback;
  double minimum; /* Inclusive, for integers and reals. */
  double maximum;
  const char* choices; /* For text: the allowed words, separated by spaces. NULL allows any. */
} tourney_parameter;

/* Services of the host, valid from create until destroy. */
typedef struct tourney_host {
  uint32_t size;
  void* context;
  /* The key of this seat's random stream (random.h) in the match that `lane` holds now. The host
   * plays a pairing once if nobody asks for a key, so ask at the first draw and no earlier. */
  uint64_t (*stream_key)(void* context, uint32_t lane);
  /* Gives the reason for the status about to be returned. The host copies the text. */
  void (*explain)(void* context, const char* reason);
  /* Says that this call used randomness that no seed controls, such as a clock or a server. The
   * host then plays every repetition, and records that the entrant cannot be reproduced.
   * The first release lacks this member, so ask TOURNEY_HAS before calling it. */
  void (*note_outside_randomness)(void* context);
} tourney_host;

struct tourney_strategy;

/* What a seat knows. It and all that it points to stay valid until destroy.
 *
 * Players are numbered from the plugin's side: 0 is itself, then the others in seat order. An
 * outcome numbers a joint action with player 0 as the most significant digit, so that in the
 * prisoner's dilemma `payoffs` is R, S, T, P.
 *
 * Where the game gives signals in place of the others' moves, the seat is shown a game of two:
 * player 1 stands for all the others, and its actions are the signals. `seat` may then exceed 1. */
typedef struct tourney_setup {
  uint32_t size;
  uint32_t lanes;
  const struct tourney_strategy* strategy;
  const tourney_host* host;
  const tourney_value* const* parameters; /* [lane at creation][parameter] */
  uint32_t seat;
  uint32_t players;
  uint32_t outcomes;
  uint32_t probing;                       /* Whether the host will read probes. */
  const uint32_t* actions;                /* [player]: how many it has. */
  const char* const* const* action_names; /* [player][action] */
  const double* payoffs;                  /* [outcome]: its own. */
  const double* const* all_payoffs;       /* [player][outcome], or NULL unless revealed. */
  uint64_t rounds;                        /* The longest a match lasts, or 0 unless revealed. */
  double noise;                           /* Its own. Negative unless revealed. */

  /* The first release ends here. Ask TOURNEY_HAS(tourney_setup, setup, states) for the rest. */
  uint32_t states;                /* From 1 to 255. Every seat sees the true state. */
  uint32_t start_state;           /* Of each match and episode. */
  uint32_t traits;                /* The TOURNEY_GAME_ flags that apply to this seat. */
  const char* const* state_names; /* [state] */
  const uint32_t* movers;         /* [state]: bit i is set if player i moves there. */
  /* [state * outcomes + outcome]: its own payoff. With TOURNEY_GAME_HIDDEN_PAYOFFS it is the mean
   * over the shocks and joint actions that look alike, and an outcome that cannot happen has the
   * state's lowest payoff. `payoffs` is the start state's part, and so is `all_payoffs`. */
  const double* state_payoffs;
  const double* const* all_state_payoffs; /* [player][as above], or NULL unless revealed. */
  double lowest_reward;                   /* Over all states and shocks. */
  double highest_reward;
  double perception_noise; /* Its own. Negative unless revealed. */
  /* [state * own actions + action]: its mean payoff when the others play uniformly at random. NULL
   * unless TOURNEY_GAME_SIGNALS, since `state_payoffs` then tells it. */
  const double* mean_payoffs;
  /* The width of the x86 vectors that the host uses: 512 for AVX-512, 256 for AVX2, and else 0. */
  uint32_t vector_bits;
  /* Nonzero if all lanes hold repetitions of one pairing. They are then alike until the first draw,
   * so once one has asked for its key, asking for the others' keys costs no shortcut. */
  uint32_t one_pairing;
} tourney_setup;

enum {
  TOURNEY_GAME_STATE_PAYOFFS = 1,  /* Its payoffs differ between states. */
  TOURNEY_GAME_HIDDEN_PAYOFFS = 2, /* The state and outcome do not fix its payoff: read `reward`. */
  TOURNEY_GAME_TURNS = 4,          /* In some state, some player does not move. */
  TOURNEY_GAME_SIGNALS = 8,        /* Player 1's moves are signals. */
  /* The signals are not named as the actions of a single opponent, and cannot be read as moves. */
  TOURNEY_GAME_FOREIGN_SIGNALS = 16
};

/* One round as this seat saw it. Valid during the call.
 *
 * `act` and `observe` are called in every round, whoever moves. Where a player does not move, its
 * choice is ignored and its last executed move stands: everyone sees that move again. In round 0
 * every player moves, so that each has a move that can stand. */
typedef struct tourney_round {
  uint32_t size;
  uint32_t lanes;
  uint64_t number;             /* From 0. Rounds of the opening are all numbered 0. */
  const uint8_t* intended;     /* [lane]: its own move before noise. */
  const uint8_t* const* moves; /* [player][lane]: its executed move; others' as it saw them. */

  /* The first release ends here. These two are NULL in a game with one state. `act` is told no
   * state: it plays in `start_state`, and then in the last `next_state`. An opening stays there. */
  const uint8_t* state;      /* [lane]: where this round was played. */
  const uint8_t* next_state; /* [lane] */
  /* [lane]: its payoff for the round as it saw it. NULL unless TOURNEY_GAME_HIDDEN_PAYOFFS, since
   * `state_payoffs` then has it. `tourney_reward` (outcome.h) covers both cases. */
  const double* reward;
} tourney_round;

typedef struct tourney_lane_move {
  uint32_t from;
  uint32_t to;
} tourney_lane_move;

enum {
  TOURNEY_NEEDS_TWO_PLAYERS = 1,
  TOURNEY_NEEDS_TWO_ACTIONS = 2,     /* For every player. */
  TOURNEY_NEEDS_SAME_ACTIONS = 4,    /* Every player has as many as every other. */
  TOURNEY_NEEDS_OPPONENT_PAYOFFS = 8 /* The spec must reveal them. */
};

/* What a strategy copes with. The host refuses it in a game that needs a flag which it lacks. */
enum {
  /* Needed for TOURNEY_GAME_STATE_PAYOFFS and TOURNEY_GAME_HIDDEN_PAYOFFS. The strategy does not
   * take `payoffs` for what it earns: it reads the reward, or no payoff at all. */
  TOURNEY_HANDLES_STATES = 1,
  TOURNEY_HANDLES_SIGNALS = 2 /* Needed for TOURNEY_GAME_FOREIGN_SIGNALS. */
};

/* Lives as long as the library. */
typedef struct tourney_strategy {
  uint32_t size;
  uint32_t needs;
  const char* id;
  const char* summary;
  const char* source;  /* The paper or author. May be NULL, as may the next two. */
  const char* tags;    /* Separated by spaces. */
  const char* aliases; /* Separated by spaces. */
  uint32_t parameter_count;
  const tourney_parameter* const* parameters;
  const void* data; /* The plugin's own. */

  tourney_status (*create)(const tourney_setup* setup, void** batch);
  /* A round of the random opening: remember it, and learn nothing from it. */
  tourney_status (*prime)(void* batch, const tourney_round* round);
  /* Writes each lane's move, counted from 0. */
  tourney_status (*act)(void* batch, uint64_t round, uint32_t lanes, uint8_t* moves);
  tourney_status (*observe)(void* batch, const tourney_round* round);
  /* Some matches are over. Apply the moves in order, then keep only the first `lanes` lanes. */
  tourney_status (*retire)(void* batch, const tourney_lane_move* moves, uint32_t count,
                           uint32_t lanes);
  void (*destroy)(void* batch);
  /* The function table of an extension (ext/), or NULL. May itself be NULL. */
  const void* (*extension)(const struct tourney_strategy* strategy, const char* id);

  /* The first release ends here. */
  uint32_t handles; /* TOURNEY_HANDLES_ flags. A host ignores those that it does not know. */
} tourney_strategy;

typedef struct tourney_library {
  uint32_t size;
  uint32_t abi_version;
  uint32_t strategy_count;
  const tourney_strategy* const* strategies;
} tourney_library;

/* A plugin exports one function of this type, under this name. */
typedef const tourney_library* tourney_entry_function(void);
#define TOURNEY_ENTRY_NAME "tourney_plugin_entry"

#ifdef __cplusplus
}
#endif

#endif
