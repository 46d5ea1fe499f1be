#include "solver/match_means.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "solver/long_run.hpp"
#include "tally/layout.hpp"

namespace tourney::host {
namespace {

/// A smaller chance changes no figure, and would slow the arithmetic down as a subnormal number.
constexpr double negligible = 1e-100;

struct Totals {
  std::array<double, 2> sums{};
  double rounds = 0;

  void add(const Totals& more, double weight) {
    sums[0] += more.sums[0] * weight;
    sums[1] += more.sums[1] * weight;
    rounds += more.rounds * weight;
  }
};

/// Consecutive rounds of a match. The first is reached with chance `reached`, and after each the
/// match ends with chance `ending`.
struct RoundSpan {
  std::uint64_t rounds;
  double reached;
  double ending;

  /// The chance of lasting so many more rounds.
  [[nodiscard]] double survival(double more) const { return std::exp(more * std::log1p(-ending)); }
};

std::vector<RoundSpan> spans_of(const Rules& rules) {
  if (rules.end_probability > 0) {
    const std::uint64_t assured = rules.min_rounds - 1;
    return {{assured, 1, 0}, {longest_match(rules) - assured, 1, rules.end_probability}};
  }
  std::vector<std::uint64_t> lengths = rules.lengths;
  if (lengths.empty()) lengths.push_back(rules.rounds);
  std::sort(lengths.begin(), lengths.end());
  const auto count = static_cast<double>(lengths.size());
  std::vector<RoundSpan> spans;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const std::uint64_t before = i > 0 ? lengths[i - 1] : 0;
    spans.push_back({lengths[i] - before, 1 - static_cast<double>(i) / count, 0});
  }
  return spans;
}

/// Advances the distribution of the match state through the rounds, and sums two expected values.
class ExpectedTotals {
 public:
  /// The chain must have no random ending.
  ExpectedTotals(const MatchChain& match, const EventValues& first, const EventValues& second)
      : match_(&match), size_(match.size()), chances_(size_), one_round_(size_) {
    for (const Step& step : match[0]) chances_[step.to] += step.chance;
    for (std::size_t from = 1; from < size_; ++from) {
      for (const Step& step : match[from]) {
        one_round_[from].add({{first[step.event], second[step.event]}, 1}, step.chance);
      }
    }
  }

  /// About the multiplications that `advance` takes.
  [[nodiscard]] double work(const RoundSpan& span) const {
    return std::min(stepping_work(span), squaring_work(span));
  }

  void advance(const RoundSpan& span) {
    if (stepping_work(span) <= squaring_work(span)) {
      advance_by_rounds(span);
    } else {
      advance_by_squaring(span);
    }
  }

  [[nodiscard]] std::array<double, 2> means() const {
    return {totals_.sums[0] / totals_.rounds, totals_.sums[1] / totals_.rounds};
  }

 private:
  [[nodiscard]] double stepping_work(const RoundSpan& span) const {
    return static_cast<double>(span.rounds) *
           static_cast<double>(match_->items().size() + 4 * size_);
  }
  [[nodiscard]] double squaring_work(const RoundSpan& span) const {
    const auto size = static_cast<double>(size_);
    return static_cast<double>(std::bit_width(span.rounds)) * size * size * (size + 8);
  }

  /// The mean of the states' totals, weighted by their chances.
  [[nodiscard]] static Totals expected(std::span<const double> chances,
                                       const std::vector<Totals>& totals) {
    Totals mean;
    for (std::size_t i = 0; i < chances.size(); ++i) mean.add(totals[i], chances[i]);
    return mean;
  }

  void advance_by_rounds(const RoundSpan& span) {
    std::vector<double> next(size_);
    double reached = span.reached;
    for (std::uint64_t round = 0; round < span.rounds && reached > negligible; ++round) {
      totals_.add(expected(chances_, one_round_), reached);
      reached *= 1 - span.ending;
      std::fill(next.begin(), next.end(), 0);
      for (std::size_t from = 1; from < size_; ++from) {
        const double chance = chances_[from];
        if (chance < negligible) continue;
        for (const Step& step : (*match_)[from]) next[step.to] += chance * step.chance;
      }
      chances_.swap(next);
    }
  }

  /// Chances times a matrix of transitions. They are scaled to add up to 1 again, since squaring
  /// the matrix would double its rounding error each time.
  void multiply(std::span<const double> chances, const std::vector<double>& matrix,
                std::span<double> product) const {
    std::fill(product.begin(), product.end(), 0);
    for (std::size_t from = 1; from < size_; ++from) {
      const double chance = chances[from];
      if (chance < negligible) continue;
      for (std::size_t to = 0; to < size_; ++to) product[to] += chance * matrix[from * size_ + to];
    }
    const double total = std::accumulate(product.begin(), product.end(), 0.0);
    for (double& chance : product) chance = chance < negligible ? 0 : chance / total;
  }

  /// Squares the transitions, to take 1, 2, 4, ... rounds at once.
  void advance_by_squaring(const RoundSpan& span) {
    std::vector<double> power(size_ * size_);
    for (std::size_t from = 1; from < size_; ++from) {
      for (const Step& step : (*match_)[from]) power[from * size_ + step.to] += step.chance;
    }
    std::vector<Totals> power_totals = one_round_;
    std::vector<double> squared(power.size());
    std::vector<double> next(size_);
    double reached = span.reached;
    for (std::uint64_t rounds = 1; rounds <= span.rounds; rounds *= 2) {
      const double survival = span.survival(static_cast<double>(rounds));
      if ((span.rounds & rounds) != 0) {
        totals_.add(expected(chances_, power_totals), reached);
        reached *= survival;
        multiply(chances_, power, next);
        chances_.swap(next);
      }
      std::vector<Totals> squared_totals = power_totals;
      for (std::size_t from = 1; from < size_; ++from) {
        const auto row = std::span(power).subspan(from * size_, size_);
        squared_totals[from].add(expected(row, power_totals), survival);
        multiply(row, power, std::span(squared).subspan(from * size_, size_));
      }
      power.swap(squared);
      power_totals.swap(squared_totals);
    }
  }

  const MatchChain* match_;
  std::size_t size_;
  /// [state]: its chance in the next round, given that the match lasts that long.
  std::vector<double> chances_;
  std::vector<Totals> one_round_;
  Totals totals_;
};

}  // namespace

std::vector<double> match_means(std::span<const Machine* const> seats, const Rules& rules,
                                std::span<const EventValues> values) {
  constexpr double most_work = 2e9;
  const MatchChain match =
      match_chain_between(seats, {.game = rules.game, .random_opening = rules.random_opening});
  const std::vector<RoundSpan> spans = spans_of(rules);
  std::vector<double> means;
  double work = 0;
  while (means.size() < values.size()) {
    const std::size_t first = means.size();
    ExpectedTotals expectation(match, values[first],
                               values[std::min(first + 1, values.size() - 1)]);
    for (const RoundSpan& span : spans) work += expectation.work(span);
    if (work > most_work) break;
    for (const RoundSpan& span : spans) expectation.advance(span);
    for (const double mean : expectation.means()) means.push_back(mean);
  }
  means.resize(values.size());
  if (work <= most_work) return means;
  if (rules.rounds > 0) throw Intractable("its Markov chain is too large for so long a match");
  const std::vector<double> shares = event_shares(seats, rules);
  for (std::size_t i = 0; i < values.size(); ++i) {
    means[i] = std::inner_product(shares.begin(), shares.end(), values[i].begin(), 0.0);
  }
  return means;
}

}  // namespace tourney::host
