#include "check/automaton_audit.hpp"

#include <fmt/format.h>
#include <tourney/ext/automaton.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace tourney::host {
namespace {

using Edge = Automaton::Edge;

bool before(const Edge& a, const Edge& b) {
  return std::tie(a.from, a.intended, a.outcome) < std::tie(b.from, b.intended, b.outcome);
}

}  // namespace

AutomatonAudit::AutomatonAudit(Automaton automaton, const Game& game, std::uint32_t seat)
    : automaton_(std::move(automaton)),
      game_(&game),
      view_(game, seat),
      seat_(seat),
      surpluses_(game.actions[seat].size()),
      variances_(surpluses_.size()) {
  std::sort(automaton_.edges.begin(), automaton_.edges.end(), before);
  for (const Edge& edge : automaton_.edges) {
    if (edge.to >= automaton_.states)
      contradiction_ = "the table leads to a state that it does not have";
  }
}

void AutomatonAudit::see(const RoundReport& round) {
  if (automaton_.states == 0 || !contradiction_.empty()) return;
  if (round.round == 0 && (round.opening || !last_ || !last_->opening)) {
    belief_ = {{0, 1}};
  } else {
    follow(*last_, game_->state_of(round.event));
  }
  last_ = round;
  if (!round.opening && contradiction_.empty()) weigh_move(round);
}

void AutomatonAudit::follow(const RoundReport& round, std::size_t next_state) {
  const std::uint8_t move = round.intended[seat_];
  Edge wanted{};
  wanted.intended = round.opening ? TOURNEY_OPENING_ROUND : move;
  wanted.outcome = static_cast<std::uint16_t>(
      (automaton_.by_game_state ? next_state * view_.outcomes : 0) + view_.seen[round.event]);
  Belief next;
  double total = 0;
  for (const auto& [state, chance] : belief_) {
    wanted.from = state;
    const auto [first, last] =
        std::equal_range(automaton_.edges.begin(), automaton_.edges.end(), wanted, before);
    for (const Edge& edge : std::span(first, last)) {
      const double weight =
          chance * edge.probability * (round.opening ? 1 : chance_of(state, move));
      if (weight > 0) next[edge.to] += weight;
      total += weight;
    }
  }
  if (next.empty()) rule_out(round);
  for (auto& [state, chance] : next) chance /= total;
  belief_ = std::move(next);
}

void AutomatonAudit::rule_out(const RoundReport& round) {
  contradiction_ = fmt::format("the table rules out the {} that it played in round {}{}",
                               game_->actions[seat_][round.intended[seat_]], round.round + 1,
                               round.opening ? " of the opening" : "");
}

void AutomatonAudit::weigh_move(const RoundReport& round) {
  const std::size_t move = round.intended[seat_];
  for (std::size_t action = 0; action < surpluses_.size(); ++action) {
    double expected = 0;
    for (const auto& [state, chance] : belief_) expected += chance * chance_of(state, action);
    if (action == move && expected == 0) rule_out(round);
    surpluses_[action] += (action == move ? 1 : 0) - expected;
    variances_[action] += std::abs(expected * (1 - expected));
  }
}

std::string AutomatonAudit::contradiction() const {
  if (!contradiction_.empty()) return contradiction_;
  for (std::size_t action = 0; action < surpluses_.size(); ++action) {
    // By Freedman's inequality, a true table passes this bound less than once in a million times.
    if (std::abs(surpluses_[action]) <= 5.5 * std::sqrt(variances_[action]) + 10) continue;
    return fmt::format("it played {} {:.0f} times {} often than the table expects",
                       game_->actions[seat_][action], std::abs(surpluses_[action]),
                       surpluses_[action] > 0 ? "more" : "less");
  }
  return {};
}

}  // namespace tourney::host
