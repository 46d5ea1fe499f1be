#include "check/conformance.hpp"

#include <fmt/format.h>

#include "check/trials.hpp"

namespace tourney::host {
namespace {

/// A game, a seat in it, and the needs that it does not meet.
struct TrialGame {
  Game game;
  std::uint32_t seat;
  std::uint32_t unmet;
  const char* shape;
  const char* need;
};

/// Two dilemmas of different stakes. In the second only seat 0 moves, and chance may end it.
Game with_states() {
  Game game = Game::dilemma(3, 0, 5, 1);
  for (std::vector<double>& payoffs : game.payoffs) {
    for (std::size_t outcome = 0; outcome < 4; ++outcome)
      payoffs.push_back(payoffs[outcome] / 2 - 1);
  }
  game.states = {{"rich", 3}, {"poor", 1}};
  game.next = {{{0, 1}}, {{1, 1}}, {{1, 1}}, {{1, 1}}};
  game.next.resize(8, {{0, 0.5}, {1, 0.5}});
  return game;
}

/// A dilemma with a shock, in which each seat sees one of three signals.
Game with_signals() {
  Game game = Game::dilemma(3, 0, 5, 1);
  for (std::vector<double>& payoffs : game.payoffs) {
    for (std::size_t outcome = 0; outcome < 4; ++outcome) payoffs.push_back(payoffs[outcome] - 1);
  }
  game.shocks = {{"fair", 0.75}, {"foul", 0.25}};
  game.signals.assign(2, {{"high", "middle", "low"}, {0, 1, 1, 2, 1, 2, 2, 2}});
  return game;
}

std::vector<TrialGame> trial_games(const Game& first) {
  const std::vector<std::string> two{"C", "D"};
  const std::vector<std::string> three{"rock", "paper", "scissors"};
  const Game cyclic{"", {three, three}, {{1, 0, 2, 2, 1, 0, 0, 2, 1}, {1, 2, 0, 0, 1, 2, 2, 0, 1}}};
  const Game lopsided{"", {three, two}, {{3, 0, 0, 4, 2, 1}, {1, -1, 0, 2, 2, 5}}};
  const Game commons{
      "",
      {two, two, two},
      {{6, 4, 4, 2, 7, 5, 5, 3}, {6, 4, 7, 5, 4, 2, 5, 3}, {6, 7, 4, 5, 4, 5, 2, 3}}};
  return {{first, 0, 0, "", ""},
          {cyclic, 0, TOURNEY_NEEDS_TWO_ACTIONS, "with three actions", "two_actions"},
          {lopsided, 1, TOURNEY_NEEDS_TWO_ACTIONS | TOURNEY_NEEDS_SAME_ACTIONS,
           "where it has two actions and its opponent three", "same_actions"},
          {commons, 1, TOURNEY_NEEDS_TWO_PLAYERS, "of three players", "two_players"},
          {with_states(), 1, 0, "with states and turns", ""},
          {with_signals(), 0, TOURNEY_NEEDS_TWO_ACTIONS | TOURNEY_NEEDS_SAME_ACTIONS,
           "with signals", "two_actions"}};
}

Conformance check_in_games(Pool& pool, const Entrant& entrant, const GivenRules& given) {
  Conformance result;
  bool accepted = false;
  for (const TrialGame& trial : trial_games(given.rules.game)) {
    if ((entrant.strategy->needs & trial.unmet) != 0) continue;
    Trials trials(pool, entrant, trial.game, trial.seat, !accepted, given);
    try {
      trials.run();
      if (!accepted) result.seconds_per_move = trials.cost();
      // Where one move is dominant, a sound learner plays it against everybody.
      if (!accepted || trials.opponent_blind_rounds() == 0) {
        result.opponent_blind_rounds = trials.opponent_blind_rounds();
      }
    } catch (const Declined& declined) {
      if (!accepted && result.refusal.empty()) result.refusal = declined.reason;
      continue;
    } catch (Finding& finding) {
      if (*trial.shape != '\0') finding.fault += fmt::format(", in a game {}", trial.shape);
      if (trial.unmet != 0) {
        finding.remedy +=
            fmt::format(" If it is not meant for such games, give it the need `{}`.", trial.need);
      }
      if (!accepted) return {{}, {}, std::move(finding), {}, 0, 0};
      result.warnings.push_back(std::move(finding));
    }
    accepted = true;
    result.refusal.clear();
  }
  return result;
}

}  // namespace

Conformance examine(Pool& pool, const Entrant& entrant, const GivenRules& given) {
  if (entrant.strategy->slow()) return {{}, {}, {}, {}, 0, 0, true};
  Conformance result = check_in_games(pool, entrant, given);
  // A big integer numbers the members of a family, and without a default there is none to play.
  for (std::size_t i = 0; i < entrant.parameters.size() && !result.refusal.empty(); ++i) {
    const ParameterInfo& parameter = entrant.strategy->parameters[i];
    if (parameter.type != TOURNEY_BIG_INTEGER || !entrant.parameters[i].text.empty()) continue;
    Entrant member = entrant;
    member.parameters[i].text = std::to_string(6);
    Conformance second = check_in_games(pool, member, given);
    second.assumption = fmt::format(" (with {}={})", parameter.name, member.parameters[i].text);
    if (second.refusal.empty()) return second;
  }
  return result;
}

}  // namespace tourney::host
