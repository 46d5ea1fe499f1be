/* Two strategies in one library, on tourney/strategy.h. */
#include <tourney/strategy.h>

typedef struct dice {
  uint32_t actions;
} dice;

static const char* dice_start(dice* self, const tourney_value* parameters,
                              const tourney_turn* turn) {
  self->actions = turn->setup->actions[0];
  const bool defaults = parameters[0].integer == 7 && parameters[1].real == 0.5 &&
                        parameters[2].integer == 1 && parameters[3].text[0] == 'x';
  return defaults ? NULL : "only the defaults will do";
}
static int dice_act(dice* self, const tourney_turn* turn) {
  return (int)tourney_random_below(tourney_draw(turn), self->actions);
}
static void dice_observe(dice* self, const tourney_seen* last) { (void)self, (void)last; }
TOURNEY_C_STRATEGY(dice, .id = "dice", .summary = "As random.",
                   TOURNEY_PARAMETERS(TOURNEY_INTEGER_PARAMETER("whole", 7, 0, 9, ""),
                                      TOURNEY_REAL_PARAMETER("part", 0.5, 0, 1, ""),
                                      TOURNEY_FLAG_PARAMETER("on", true, ""),
                                      TOURNEY_TEXT_PARAMETER("word", "x", "")));

/* Keeps its move after a payoff of at least 3, which reads every seat's move. */
typedef struct content {
  int next;
} content;

static const char* content_start(content* self, const tourney_value* parameters,
                                 const tourney_turn* turn) {
  (void)self, (void)parameters, (void)turn;
  return NULL;
}
static int content_act(content* self, const tourney_turn* turn) {
  (void)turn;
  return self->next;
}
static void content_observe(content* self, const tourney_seen* last) {
  self->next = last->payoff >= 3 ? last->own : 1 - last->own;
}
TOURNEY_C_STRATEGY(content, .id = "content", .summary = "Win-stay, lose-shift.",
                   .needs = TOURNEY_NEEDS_TWO_ACTIONS);

/* Copies its opponent, and says nothing of how many it may have. */
typedef content copycat;
#define copycat_start content_start
#define copycat_act content_act
static void copycat_observe(copycat* self, const tourney_seen* last) { self->next = last->other; }
TOURNEY_C_STRATEGY(copycat, .id = "c-copycat", .summary = "As Tit For Tat.");

TOURNEY_C_LIBRARY(&dice_strategy, &content_strategy, &copycat_strategy);
