#include "solver/long_run.hpp"

#include <numeric>

#include "solver/markov/chain.hpp"
#include "solver/markov/wide_double.hpp"
#include "solver/match_chain.hpp"
#include "solver/mixing.hpp"

namespace tourney::host {
namespace {

/// The states of all seats as the digits of one number, seat 0 lowest.
class JointStates {
 public:
  explicit JointStates(std::span<const Machine* const> seats) : seats_(seats) {
    double count = 1;
    for (const Machine* seat : seats) count *= static_cast<double>(seat->table_states());
    if (count > 0x1p63) throw TooManyStates();
  }

  template <class Visit>
  void follow(std::uint64_t from, std::size_t outcome, bool opening, Visit visit) {
    successors_.assign(1, {0, 1});
    std::uint64_t unit = 1;
    for (const Machine* seat : seats_) {
      const std::uint64_t state = from % seat->table_states();
      from /= seat->table_states();
      const auto links = opening ? seat->opening(state, outcome) : seat->play(state, outcome);
      if (links.empty()) return;
      const std::size_t count = successors_.size();
      if (count * links.size() > most_steps) throw TooManyStates();
      successors_.resize(count * links.size());
      for (std::size_t link = links.size(); link-- > 0;) {
        for (std::size_t way = 0; way < count; ++way) {
          successors_[link * count + way] = {successors_[way].to + unit * links[link].to,
                                             successors_[way].chance * links[link].chance};
        }
      }
      unit *= seat->table_states();
    }
    for (const WeightedState& way : successors_) visit(way.to, way.chance);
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
  std::span<const Machine* const> seats_;
  std::vector<WeightedState> successors_;
};

/// A number type whose arithmetic does nothing. A reduction with it cheaply checks the work limit.
struct DryRun {
  DryRun() = default;
  explicit DryRun(double /*value*/) {}
  DryRun operator*(DryRun /*other*/) const { return {}; }
  DryRun operator/(DryRun /*other*/) const { return {}; }
  void operator+=(DryRun /*other*/) {}
};

std::vector<double> state_shares(const MatchChain& match) {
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

std::vector<double> shares_by_reduction(const MatchChain& match, std::size_t outcomes) {
  const std::vector<double> visits = state_shares(match);
  std::vector<double> shares(outcomes);
  for (std::size_t from = 1; from < match.size(); ++from) {
    for (const Step& step : match[from]) shares[step.outcome] += visits[from] * step.chance;
  }
  return shares;
}

}  // namespace

MatchChain match_chain_between(std::span<const Machine* const> seats, const Rules& rules) {
  JointStates states(seats);
  return build_match_chain(states, rules);
}

std::vector<double> outcome_shares(std::span<const Machine* const> seats, const Rules& rules) {
  const MatchChain match = match_chain_between(seats, rules);
  std::vector<double> shares;
  if (match.size() > 1000 && rules.game.outcomes() == 4) shares = shares_by_mixing(match);
  if (shares.empty()) shares = shares_by_reduction(match, rules.game.outcomes());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace tourney::host
