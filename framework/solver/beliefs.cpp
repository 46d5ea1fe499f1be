#include "solver/beliefs.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "model/limits.hpp"
#include "model/seat_view.hpp"
#include "solver/markov/intractable.hpp"

namespace tourney::host {

Beliefs::Beliefs(const Machine& player, const Rules& rules, std::size_t seat, std::uint32_t start)
    : player_(&player),
      rules_(&rules),
      seat_(seat),
      game_(rules.game),
      start_(start),
      states_(static_cast<std::uint32_t>(player.table_states())),
      sees_moves_(rules.game.signals.empty() && rules.perception_noise == 0),
      views_(rules.game.events()),
      certain_(game_.positions() * states_) {
  if (certain_ > UINT32_MAX) throw TooManyStates();
  // To one who sees the moves and the next state, the shock tells nothing more about the player.
  std::iota(views_.begin(), views_.end(), 0);
  if (sees_moves_) return;
  const SeatView view(rules.game, 1 - seat);
  std::map<std::pair<std::uint16_t, double>, std::uint32_t> firsts;
  for (std::uint32_t& event : views_) {
    const std::pair shown(view.seen[event], rules.game.payoffs[1 - seat][event]);
    event = firsts.try_emplace(shown, event).first->second;
  }
}

template <class Visit>
[[gnu::flatten]] void Beliefs::each_arrival(const Link& from, bool opening, Visit visit) const {
  const std::size_t responder = 1 - seat_;
  const std::uint32_t state = from.to % states_;
  const std::span<const GameStep> steps =
      opening ? game_.opening() : game_.steps(from.to / states_);
  const bool moves = steps.front().moves(responder);
  const auto idle_offset = static_cast<std::uint32_t>(moves ? 0 : views_.size());
  double total = 0;
  for (const GameStep& step : steps) {
    for (const Link& link : opening ? player_->opening(state, step) : player_->play(state, step)) {
      const double chance = step.chance * link.chance;
      total += chance;
      visit(step, {step.event,
                   step.event + idle_offset,
                   {hidden_state(step.to, link.to), from.chance * chance}});
    }
  }
  const std::size_t choices = moves ? rules_->game.actions[responder].size() : 1;
  if (!opening) require_whole_chance(total / static_cast<double>(choices));
}

void Beliefs::follow(std::uint64_t from, bool opening, std::vector<Successor>& successors) {
  if (from < certain_ && sees_moves_ && !player_->branches()) {
    // Each step shows where it leads.
    each_arrival({static_cast<std::uint32_t>(from), 1}, opening,
                 [&](const GameStep&, const Arrival& one) {
                   successors.push_back({one.hidden.to, one.event, one.hidden.chance});
                 });
    return;
  }
  arrivals_.clear();
  const auto add = [&](const GameStep& step, const Arrival& one) { add_views(step, opening, one); };
  if (from < certain_) {
    each_arrival({static_cast<std::uint32_t>(from), 1}, opening, add);
  } else {
    for (const Link& state : uncertain_[from - certain_]) each_arrival(state, opening, add);
  }
  const auto in_order = [](const Arrival& a, const Arrival& b) {
    return std::tie(a.view, a.event) < std::tie(b.view, b.event);
  };
  if (!std::is_sorted(arrivals_.begin(), arrivals_.end(), in_order)) {
    std::stable_sort(arrivals_.begin(), arrivals_.end(), in_order);
  }
  for (std::size_t first = 0, end = 0; first < arrivals_.size(); first = end) {
    while (end < arrivals_.size() && arrivals_[end].view == arrivals_[first].view) ++end;
    update(std::span(arrivals_).subspan(first, end - first), successors);
  }
}

// Adds the arrival once for each way in which the responder can see its round.
void Beliefs::add_views(const GameStep& step, bool opening, const Arrival& arrival) {
  if (arrivals_.size() > most_steps) throw TooManyStates();
  const auto add = [&](std::size_t event, double chance) {
    chance *= arrival.hidden.chance;
    if (chance == 0) return;
    const std::uint32_t view = views_[event] * limits::states + step.next_state;
    arrivals_.push_back({view, arrival.event, {arrival.hidden.to, chance}});
  };
  if (opening || rules_->perception_noise == 0) return add(step.event, 1);
  const Game& game = rules_->game;
  const std::size_t actions = game.actions[seat_].size();
  const std::size_t unit = seat_ == 0 ? game.actions[1].size() : 1;
  const std::size_t played = game.action_of(step.event, seat_);
  for (std::size_t seen = 0; seen < actions; ++seen) {
    add(step.event - played * unit + seen * unit,
        execution_chance(rules_->perception_noise, actions, seen == played));
  }
}

// Bayes's rule, over the arrivals that look the same to the responder.
void Beliefs::update(std::span<const Arrival> alike, std::vector<Successor>& successors) {
  double total = 0;
  for (const Arrival& arrival : alike) total += arrival.hidden.chance;
  std::vector<Link> next;
  next.reserve(alike.size());
  for (const Arrival& arrival : alike) {
    next.push_back({arrival.hidden.to, arrival.hidden.chance / total});
  }
  const std::uint64_t belief = number(std::move(next));
  for (std::size_t i = 0; i < alike.size(); ++i) {
    if (i == 0 || alike[i].event != alike[i - 1].event) {
      successors.push_back({belief, alike[i].event, 0});
    }
    successors.back().chance += alike[i].hidden.chance;
  }
}

std::uint64_t Beliefs::enter(std::uint64_t from) {
  if (from < certain_) return hidden_state(start_, player_->entry(from));
  std::vector<Link> states = uncertain_[from - certain_];
  for (Link& state : states) state.to = hidden_state(start_, player_->entry(state.to));
  return number(std::move(states));
}

std::uint64_t Beliefs::number(std::vector<Link> states) {
  constexpr std::size_t most_uncertain = 4096;
  merge_links(states);
  if (states.size() == 1) return states.front().to;
  std::vector<std::uint64_t> key;
  for (const Link& state : states) key.insert(key.end(), {state.to, rounded_bits(state.chance)});
  const auto [known, inserted] = numbers_.try_emplace(std::move(key), certain_ + uncertain_.size());
  if (inserted) uncertain_.push_back(std::move(states));
  if (uncertain_.size() <= most_uncertain) return known->second;
  if (sees_moves_ && !player_->misperceives()) {
    throw Intractable("its moves do not show which state it is in");
  }
  throw Intractable(
      "the players do not all see the same moves, so a responder cannot tell which state it is in");
}

}  // namespace tourney::host
