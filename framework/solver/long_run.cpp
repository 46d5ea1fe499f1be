#include "solver/long_run.hpp"

#include <numeric>
#include <utility>

#include "solver/markov/chain.hpp"
#include "solver/markov/wide_double.hpp"
#include "solver/match_chain.hpp"
#include "solver/mixing.hpp"

namespace tourney::host {
namespace {

/// The states of all seats and the game's position as the digits of one number, seat 0 lowest.
class JointStates {
 public:
  JointStates(std::span<const Machine* const> seats, const Game& game)
      : seats_(seats), game_(game), states_(seats.size()) {
    auto count = static_cast<double>(game_.positions());
    for (const Machine* seat : seats) count *= static_cast<double>(seat->table_states());
    if (count > 0x1p63) throw TooManyStates();
  }

  [[gnu::flatten]] void follow(std::uint64_t from, bool opening,
                               std::vector<Successor>& successors) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      states_[seat] = from % seats_[seat]->table_states();
      from /= seats_[seat]->table_states();
    }
    for (const GameStep& step : opening ? game_.opening() : game_.steps(from)) {
      add_successors(step, opening, successors);
    }
    double total = 0;
    for (const Successor& way : successors) total += way.chance;
    if (!opening) require_whole_chance(total);
  }

  [[nodiscard]] std::uint64_t enter(std::uint64_t from) const {
    std::uint64_t to = 0;
    std::uint64_t unit = 1;
    for (const Machine* seat : seats_) {
      to += unit * seat->entry(from / unit % seat->table_states());
      unit *= seat->table_states();
    }
    return to;
  }

 private:
  /// Appends every combination of the seats' links.
  void add_successors(const GameStep& step, bool opening, std::vector<Successor>& ways) {
    // Most seats have one link. Those before the first that has more are combined at once.
    Successor common{0, step.event, step.chance};
    branches_.clear();
    std::uint64_t unit = 1;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      const Machine& player = *seats_[seat];
      const auto links =
          opening ? player.opening(states_[seat], step) : player.play(states_[seat], step);
      if (links.empty()) return;
      if (links.size() == 1 && branches_.empty()) {
        common.to += unit * links.front().to;
        common.chance *= links.front().chance;
      } else {
        branches_.emplace_back(unit, links);
      }
      unit *= player.table_states();
    }
    const std::size_t first = ways.size();
    ways.push_back({common.to + unit * step.to, common.event, common.chance});
    for (const auto& [place, links] : branches_) {
      const std::size_t count = ways.size() - first;
      if (first + count * links.size() > most_steps) throw TooManyStates();
      ways.resize(first + count * links.size());
      for (std::size_t link = links.size(); link-- > 0;) {
        for (std::size_t way = first; way < first + count; ++way) {
          ways[link * count + way] = {ways[way].to + place * links[link].to, step.event,
                                      ways[way].chance * links[link].chance};
        }
      }
    }
  }

  std::span<const Machine* const> seats_;
  GameMachine game_;
  /// [seat]: its state in the round that is being followed.
  std::vector<std::uint64_t> states_;
  /// The links of the other seats, each with the value of its seat's digit.
  std::vector<std::pair<std::uint64_t, std::span<const Link>>> branches_;
};

/// A number type whose arithmetic does nothing. A reduction with it cheaply checks the work limit.
struct DryRun {
  DryRun() = default;
  explicit DryRun(double /*value*/) {}
  DryRun operator*(DryRun /*other*/) const { return {}; }
  DryRun operator/(DryRun /*other*/) const { return {}; }
  void operator+=(DryRun /*other*/) {}
};

}  // namespace

std::vector<double> long_run_shares(const MatchChain& match) {
  const std::vector<std::uint32_t> order = removal_order(match);
  const auto reduced = [&](auto chain) {
    chain.reduce(order, [&](std::uint32_t from) { return match[from]; });
    return chain;
  };
  if (match.size() > 5000) reduced(Chain<DryRun, 32>());
  try {
    return match.size() > 128 ? reduced(Chain<double, 16>()).shares(0)
                              : reduced(Chain<double>()).shares(0);
  } catch (const Underflow&) {
    return reduced(Chain<WideDouble>()).shares(0);
  }
}

MatchChain match_chain_between(std::span<const Machine* const> seats, const Rules& rules) {
  JointStates states(seats, rules.game);
  return build_match_chain(states, rules);
}

std::vector<double> event_shares(std::span<const Machine* const> seats, const Rules& rules) {
  const MatchChain match = match_chain_between(seats, rules);
  std::vector<double> shares;
  if (match.size() > 1000 && rules.game.events() == 4) shares = shares_by_mixing(match);
  if (shares.empty()) {
    const std::vector<double> visits = long_run_shares(match);
    shares.resize(rules.game.events());
    for (std::size_t from = 1; from < match.size(); ++from) {
      for (const Step& step : match[from]) shares[step.event] += visits[from] * step.chance;
    }
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace tourney::host
