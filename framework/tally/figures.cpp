#include "tally/figures.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "model/error.hpp"
#include "tally/exact_payoffs.hpp"
#include "tally/layout.hpp"
#include "tally/rare_outcomes.hpp"
#include "tally/state_share.hpp"
#include "tally/weights.hpp"
#include "tally/window_sample.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t measures = 6;
constexpr double nothing = std::numeric_limits<double>::quiet_NaN();

/// With x a match's total and n its rounds, and X and N their sums: the sum of (N x - X n)^2.
template <class Number>
long double scatter(const Layout& layout, const EventCounts& counts,
                    const std::vector<Number>& weights, const Number& total) {
  const Number rounds = counts.total;
  // A measure has few of a large game's features.
  std::vector<std::pair<std::size_t, Number>> residuals;
  residuals.reserve(layout.features);
  for (std::size_t i = 0; i < layout.features; ++i) {
    const bool counts_rounds = layout.small || i == Layout::rounds_feature;
    if (counts_rounds || weights[i] != 0)
      residuals.emplace_back(i, rounds * weights[i] - (counts_rounds ? total : 0));
  }
  Number sum = 0;
  for (const auto& [i, residual] : residuals) {
    const Count* const products = counts.rounds + layout.events + i * (i + 1) / 2;
    Number row = 0;
    for (auto earlier = residuals.begin(); earlier->first < i; ++earlier)
      row += earlier->second * products[earlier->first];
    sum += residual * (2 * row + residual * products[i]);
  }
  return static_cast<long double>(sum);
}

template <class Visit>
void each_seat(Seats seats, Visit visit) {
  for (; seats != 0; seats &= seats - 1) visit(static_cast<std::size_t>(std::countr_zero(seats)));
}

double ratio(Count part, Count whole) {
  return whole == 0 ? nothing : static_cast<double>(as_real(part) / as_real(whole));
}

/// Whether the seat, for each other seat, earns more than it in some outcome.
bool can_win(const Layout& layout, std::size_t seat) {
  const std::vector<double>& own = layout.leads[seat];
  return std::all_of(layout.leads.begin(), layout.leads.end(), [&](const auto& other) {
    return &other == &own || !std::equal(own.begin(), own.end(), other.begin(), std::less_equal{});
  });
}

}  // namespace

struct Figures::Tables {
  /// The last tables are kept, since a large game's take long to make and many callers want them.
  static std::shared_ptr<const Tables> shared(const Rules& rules) {
    thread_local std::shared_ptr<const Tables> last;
    if (last && last->shared_for && *last->shared_for == rules) return last;
    return last = std::make_shared<const Tables>(rules);
  }

  explicit Tables(const Rules& rules)
      : layout(rules), all_events(layout.events), weights(layout.seats * measures) {
    if (layout.sparse) shared_for = std::make_unique<const Rules>(rules);
    std::iota(all_events.begin(), all_events.end(), 0);
    for (std::size_t seat = 0; seat < layout.seats; ++seat) {
      if (can_win(layout, seat)) possible_winners |= 1U << seat;
    }
  }

  [[nodiscard]] const Count* cells(const TallyView& tally, Window window) const {
    const std::size_t number = window.kind == Window::Kind::whole ? Layout::whole_window
                               : window.kind == Window::Kind::last
                                   ? Layout::final_window
                                   : Layout::first_point + window.point;
    return &tally->cells.at(layout.window(number));
  }

  [[nodiscard]] const Weights& of(std::size_t seat, Measure measure) const {
    std::optional<Weights>& own = weights[seat * measures + static_cast<std::size_t>(measure)];
    return own ? *own : own.emplace(layout, seat, measure);
  }

  [[nodiscard]] double mean(const EventCounts& counts, Seats seats, Measure measure) const {
    if (counts.total == 0) return nothing;
    // The usual case, which below would spend most of its time in storing long doubles.
    if (const Weights& own = of(std::countr_zero(seats), measure);
        std::has_single_bit(seats) && own.is_narrow(counts)) {
      return static_cast<double>(own.narrow_total(counts) /
                                 (own.divisor * static_cast<std::int64_t>(counts.total)));
    }
    long double shares = 0;
    each_seat(seats, [&](std::size_t seat) { shares += of(seat, measure).divisor; });
    return static_cast<double>(total(counts, seats, measure) / (shares * as_real(counts.total)));
  }

  [[nodiscard]] long double total(const EventCounts& counts, Seats seats, Measure measure) const {
    long double total = 0;
    each_seat(seats, [&](std::size_t seat) {
      const Weights& own = of(seat, measure);
      total += own.is_narrow(counts)
                   ? own.narrow_total(counts)
                   : static_cast<long double>(wide_total(layout, own.by_feature, counts));
    });
    return total;
  }

  template <class Number>
  std::vector<Number> sum(Seats seats, Measure measure, std::vector<Number> Weights::*form) const {
    std::vector<Number> sums(layout.features);
    each_seat(seats, [&](std::size_t seat) {
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += (of(seat, measure).*form)[i];
    });
    return sums;
  }

  /// The seats' sum of the measure, in a round of each of these events.
  [[nodiscard]] std::vector<double> values(Seats seats, Measure measure,
                                           std::span<const std::uint32_t> events) const {
    std::vector<double> sums(events.size());
    each_seat(seats, [&](std::size_t seat) {
      const double* const own = of(seat, measure).by_event.data();
      for (std::size_t i = 0; i < events.size(); ++i) sums[i] += own[events[i]];
    });
    return sums;
  }

  /// Of the values of all events.
  struct Range {
    explicit Range(const std::vector<double>& values)
        : first(values.front()), low(std::ranges::min(values)), high(std::ranges::max(values)) {}
    double first;
    double low;
    double high;
  };
  [[nodiscard]] Range sparse_range(Seats seats, Measure measure) const {
    const std::pair key(seats, measure);
    if (!ranges.contains(key)) ranges.emplace(key, values(seats, measure, all_events));
    return ranges.at(key);
  }

  /// What rare outcomes add to the variance of a mean.
  [[nodiscard]] double allowance(const EventCounts& counts, Seats seats, Measure measure,
                                 double matches, double variance) const {
    std::vector<double> centred = values(seats, measure, counts.events);
    const Range range = layout.sparse ? sparse_range(seats, measure) : Range(centred);
    // Measured from one of them, equal values give exactly 0, and an offset costs no precision.
    double total = 0;
    double rounds = 0;
    for (std::size_t i = 0; i < centred.size(); ++i) {
      const auto count = as_real<double>(counts.rounds[counts.events[i]]);
      total += (centred[i] - range.first) * count;
      rounds += count;
    }
    const double unit = static_cast<double>(of(0, measure).divisor) * std::popcount(seats);
    const auto centre = [&, mean = total / rounds](double value) {
      return (value - range.first - mean) / unit;
    };
    std::transform(centred.begin(), centred.end(), centred.begin(), centre);
    const double farthest = std::max(-centre(range.low), centre(range.high));
    const WindowSample sample{
        layout,        counts.rounds, matches, static_cast<double>(counts.total),
        counts.events, centred,       farthest};
    return sample.allowance(variance);
  }

  Layout layout;
  std::vector<std::uint32_t> all_events;
  /// [seat * measures + measure], each made when it is first needed.
  mutable std::vector<std::optional<Weights>> weights;
  Seats possible_winners = 0;
  /// The rest serves only a sparse game.
  std::unique_ptr<const Rules> shared_for;
  mutable std::map<std::pair<Seats, Measure>, Range> ranges;
};

Figures::Figures(const Rules& rules) : tables_(Tables::shared(rules)) {}

void Figures::validate(const Tally& tally) const {
  const Layout& layout = tables_->layout;
  const auto fits = [&](const ProbeSums& probe) {
    return probe.seat < layout.seats &&
           probe.cells.size() == layout.points.size() * ProbeSums::cells_per_point;
  };
  if (tally.cells.size() != layout.cells() ||
      !std::all_of(tally.probes.begin(), tally.probes.end(), fits)) {
    throw DamagedData("a stored tally does not fit the spec");
  }
}

std::uint64_t Figures::repetitions(const TallyView& tally) const {
  return static_cast<std::uint64_t>(tally->cells[Layout::matches]);
}

std::span<const std::uint32_t> Figures::occurred(const TallyView& tally,
                                                 std::span<const Count> counts) const {
  if (!tables_->layout.sparse) return std::span(tables_->all_events).first(counts.size());
  const auto [scanned, fresh] = tally.scanned_.try_emplace(counts.data());
  std::vector<std::uint32_t>& indices = scanned->second.occurred;
  if (fresh)
    each_nonzero(counts,
                 [&](std::size_t index) { indices.push_back(static_cast<std::uint32_t>(index)); });
  return indices;
}

Count Figures::total(const TallyView& tally, std::span<const Count> counts) const {
  Count sum = 0;
  for (const std::uint32_t index : occurred(tally, counts)) sum += counts[index];
  return sum;
}

EventCounts Figures::counts(const TallyView& tally, Window window) const {
  const std::span<const Count> rounds = outcomes(tally, window);
  return {*tables_->cells(tally, window), rounds.data(), occurred(tally, rounds),
          total(tally, rounds),
          tables_->layout.sparse ? &tally.scanned_[rounds.data()].features : nullptr};
}

Count Figures::rounds(const TallyView& tally, Window window) const {
  return total(tally, outcomes(tally, window));
}

bool Figures::random(const TallyView& tally) const {
  return tally->cells[Layout::random_matches] > 0;
}

double Figures::mean(const TallyView& tally, Seats seats, Measure measure, Window window) const {
  return tables_->mean(counts(tally, window), seats, measure);
}

Estimate Figures::estimate(const TallyView& tally, Seats seats, Measure measure,
                           Window window) const {
  const EventCounts counts = this->counts(tally, window);
  const double value = tables_->mean(counts, seats, measure);
  const auto reached = static_cast<std::uint64_t>(counts.matches);
  if (!random(tally)) return {value, 0, reached};
  if (reached < 2) return {value, std::nullopt, reached};

  const auto n = static_cast<double>(counts.total);
  double reach = 0;
  each_seat(seats, [&](std::size_t seat) { reach += tables_->of(seat, measure).reach; });
  const Layout& layout = tables_->layout;
  long double sum = 0;
  if (reach * n * n < 0x1p61) {
    const Count total = static_cast<std::int64_t>(tables_->total(counts, seats, measure));
    sum = scatter(layout, counts, tables_->sum(seats, measure, &Weights::narrow), total);
  } else {
    const std::vector<Big> weights = tables_->sum(seats, measure, &Weights::by_feature);
    sum = scatter(layout, counts, weights, wide_total(layout, weights, counts));
  }
  // The delta method for a ratio, which is the usual formula when all lengths are equal.
  const auto matches = as_real(counts.matches);
  const auto se = static_cast<double>(std::sqrt(sum * matches / (matches - 1)) / n / n /
                                      tables_->of(0, measure).divisor / std::popcount(seats));
  const double allowance =
      tables_->allowance(counts, seats, measure, static_cast<double>(reached), se * se);
  return {value, std::sqrt(se * se + allowance), reached, allowance};
}

Estimate Figures::state_share(const TallyView& tally, std::size_t state, Window window) const {
  return share_of_state(tables_->layout, tables_->cells(tally, window), state, random(tally));
}

double Figures::stable(const TallyView& tally) const {
  const Layout& layout = tables_->layout;
  if (!layout.until_stable) return nothing;
  return ratio(tally->cells[layout.stable_matches()], tally->cells[Layout::matches]);
}

// At most one seat wins a match, so a set's wins are a binomial count too.
Estimate Figures::wins(const TallyView& tally, Seats seats) const {
  Count won = 0;
  each_seat(seats, [&](std::size_t seat) { won += tally->cells[tables_->layout.wins() + seat]; });
  const std::uint64_t played = repetitions(tally);
  const bool chance = random(tally) && (seats & tables_->possible_winners) != 0;
  return share_of_matches(ratio(won, played), played, chance, std::popcount(seats));
}

std::span<const Count> Figures::outcomes(const TallyView& tally, Window window) const {
  return {tables_->cells(tally, window) + 1, tables_->layout.events};
}

std::span<const Count> Figures::first_outcomes(const TallyView& tally) const {
  return {&tally->cells[Layout::first_outcomes], tables_->layout.outcomes};
}

std::span<const Count> Figures::endings(const TallyView& tally) const {
  return {&tally->cells[tables_->layout.endings()], tables_->layout.outcomes};
}

double Figures::settle_round(const TallyView& tally) const {
  return ratio(tally->cells[Layout::settle_rounds], total(tally, endings(tally)));
}

double Figures::cooperation_after(const TallyView& tally, Seats seats, std::size_t seen) const {
  const Layout& layout = tables_->layout;
  if (!layout.dilemma) return nothing;
  Count cooperated = 0;
  Count chances = 0;
  each_seat(seats, [&](std::size_t seat) {
    const std::size_t outcome = seat == 0 ? seen : seen / 2 + seen % 2 * 2;
    cooperated += tally->cells[layout.replies() + 2 * outcome + seat];
    for (std::size_t event = outcome; event < layout.events; event += layout.outcomes) {
      chances += outcomes(tally)[event];
    }
    chances -= tally->cells[layout.last_outcomes() + outcome];
  });
  return ratio(cooperated, chances);
}

double Figures::good_partner(const TallyView& tally, Seats seats) const {
  if (!tables_->layout.dilemma) return nothing;
  Count good = 0;
  each_seat(seats, [&](std::size_t seat) {
    good += tally->cells[tables_->layout.good_partners() + seat];
  });
  return ratio(good, tally->cells[Layout::matches] * std::popcount(seats));
}

const std::vector<std::uint64_t>& Figures::points() const { return tables_->layout.points; }

}  // namespace tourney::host
