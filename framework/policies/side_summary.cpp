#include "policies/side_summary.hpp"

#include <algorithm>
#include <bit>

namespace tourney::host {
namespace {

/// Diagrams that first come after this many others are not counted.
constexpr std::size_t most_diagrams = 2048;

template <class Value>
double mean_over(const std::vector<const SeatFindings*>& seats, Value value) {
  double sum = 0;
  for (const SeatFindings* seat : seats) sum += value(*seat);
  return sum / static_cast<double>(seats.size());
}

}  // namespace

SideSummary::SideSummary(Seats seats, const Game& game, bool random)
    : seats_(seats), game_(&game), random_(random) {
  for (std::size_t column = 0; column < means.size(); ++column) {
    means[column].range = range_of(policy_columns[column].kind);
  }
}

FigureRange SideSummary::range_of(FigureKind kind) const {
  if (!random_ || kind == FigureKind::other) return {};
  if (kind == FigureKind::share) return {0, 1, true};
  const auto [low, high] = game_->payoff_range();
  if (kind == FigureKind::payoff) return {low, high};
  if (kind == FigureKind::regret) return {0, high - low};
  if (game_->monopoly_payoffs.empty()) return {};
  const int seat = std::countr_zero(seats_);
  return {game_->profit_gain(low, seat), game_->profit_gain(high, seat)};
}

std::pair<PolicyFigures, std::string> SideSummary::add(const std::vector<SeatFindings>& findings) {
  std::vector<const SeatFindings*> held;
  std::string reason;
  std::size_t rounds = SIZE_MAX;
  for (Seats rest = seats_; rest != 0; rest &= rest - 1) {
    const SeatFindings& seat = findings[std::countr_zero(rest)];
    held.push_back(&seat);
    learner = learner || seat.learner;
    if (reason.empty()) reason = seat.reason;
    rounds = std::min(rounds, seat.response.size());
    if (seat.diagram.empty()) continue;
    if (diagrams_.size() < most_diagrams || diagrams_.contains(seat.diagram)) {
      ++diagrams_[seat.diagram];
    }
  }
  ++repetitions;
  if (!reason.empty() && incomplete++ == 0) first_reason = reason;

  PolicyFigures figures;
  for (std::size_t column = 0; column < means.size(); ++column) {
    const auto figure = policy_columns[column].value;
    figures.*figure = mean_over(held, [&](const auto& seat) { return seat.figures.*figure; });
    means[column].add(figures.*figure);
    if (!policy_columns[column].grouped) means[column].end_group();
  }
  if (response.size() < rounds) {
    std::array<RunningMean, response_columns.size()> blank{};
    for (std::size_t column = 0; column < blank.size(); ++column) {
      blank[column].range = range_of(response_columns[column].kind);
    }
    response.resize(rounds, blank);
  }
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t column = 0; column < response_columns.size(); ++column) {
      const auto figure = response_columns[column].value;
      RunningMean& running = response[round][column];
      running.add(mean_over(held, [&](const auto& seat) { return seat.response[round].*figure; }));
      running.end_group();
    }
  }
  return {figures, reason};
}

void SideSummary::end_group() {
  for (RunningMean& running : means) running.end_group();
}

Interval SideSummary::mean(double PolicyFigures::*figure) const {
  std::size_t column = 0;
  while (policy_columns[column].value != figure) ++column;
  return means[column].result();
}

std::vector<std::pair<const Diagram*, double>> SideSummary::commonest(std::size_t most) const {
  const double policies = static_cast<double>(repetitions) * std::popcount(seats_);
  std::vector<std::pair<const Diagram*, double>> shares;
  shares.reserve(diagrams_.size());
  for (const auto& [diagram, count] : diagrams_) {
    shares.emplace_back(&diagram, static_cast<double>(count) / policies);
  }
  std::stable_sort(shares.begin(), shares.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  shares.resize(std::min(shares.size(), most));
  return shares;
}

}  // namespace tourney::host
