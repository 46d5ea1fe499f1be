#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "evolve/report.hpp"
#include "model/population/evolution.hpp"
#include "output/listing.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

using Texts = std::vector<std::string>;
constexpr auto left = TextTable::Align::left;

constexpr double least_with_decimals = 1e-4;

/// A probability with four decimals, or with an exponent in a table that needs one. Only 0 reads 0.
std::string chance(std::optional<double> value, bool exponent = false) {
  if (!value) return "";
  if (exponent) return fmt::format("{:.2e}", *value);
  return *value > 0 && *value < least_with_decimals ? "<0.0001" : fmt::format("{:.4f}", *value);
}

std::string interval_text(const Proportion& figure) {
  return figure.se.value_or(0) > 0 ? chance(figure.low) + " to " + chance(figure.high) : "";
}

/// Whether an exact fixation probability would lose its digits to four decimals.
bool any_tiny(const std::vector<Evolved>& all) {
  const auto tiny = [](const Fixation& one) {
    return one.exact.value_or(0) > 0 && one.exact < 5 * least_with_decimals;
  };
  return std::any_of(all.begin(), all.end(), [&](const Evolved& evolved) {
    return std::any_of(evolved.fixations.types.begin(), evolved.fixations.types.end(), tiny);
  });
}

std::string label(const Evolved& evolved, std::size_t type) {
  if (evolved.types->populations().size() == 1) return evolved.names[type];
  return fmt::format("{}, seat {}", evolved.names[type], evolved.types->seat_of(type));
}

bool any_sampled(const std::vector<Evolved>& all) {
  return std::any_of(all.begin(), all.end(), [](const Evolved& one) { return one.sampled(); });
}

void print_fixations(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  const bool exact = std::any_of(all.begin(), all.end(), [](const Evolved& evolved) {
    return !evolved.fixations.types.empty() && evolved.fixations.types.front().exact;
  });
  Listing listing(spec, "The chance of taking over the population:", fixation_table.file,
                  {{"Player", left},
                   {"Members"},
                   {"Fixation"},
                   {"s.e."},
                   {"95% interval"},
                   {exact ? "Exact" : ""}});
  const bool tiny = any_tiny(all);
  const Fixations* unfinished = nullptr;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto& types = all[index].fixations.types;
    if (unfinished == nullptr && all[index].fixations.given_up > 0)
      unfinished = &all[index].fixations;
    const auto most = [&](std::size_t type) {
      return types[type].won.mean + types[type].undecided;
    };
    for (const std::size_t type : falling_order(types.size(), most)) {
      const Fixation& one = types[type];
      const std::uint64_t members = all[index].settings.population[type];
      if (members == 0) continue;
      listing.add(index, [&] {
        return Texts{label(all[index], type),
                     std::to_string(members),
                     chance(one.won.mean) + (one.known ? "" : " to " + chance(most(type))),
                     one.known ? chance(one.won.se) : "",
                     interval_text(one.won),
                     chance(one.exact, tiny)};
      });
    }
  }
  listing.print(out);
  if (unfinished == nullptr) return;
  fmt::print(out,
             "{} of {} were given up after {}, with several types still there.\n"
             "Raise evolve.patience, or see how they coexist with evolve.mutation.\n",
             unfinished->given_up, counted(unfinished->runs, "run"),
             counted(unfinished->patience, "change"));
}

/// The likeliest invader of a type, and its chance over that of a neutral one.
Texts invader_of(const Evolved& evolved, std::size_t type) {
  if (evolved.rare.invasion.empty()) return {"", ""};
  std::vector<Proportion> invasion = evolved.rare.invasion[type];
  invasion[type] = {};
  const auto likeliest = std::max_element(invasion.begin(), invasion.end(),
                                          [](auto& a, auto& b) { return a.mean < b.mean; });
  if (likeliest->mean == 0) return {"", ""};
  const auto size = static_cast<double>(population_size(evolved.settings));
  std::string ratio = fmt::format("{:.2f}", likeliest->mean * size);
  if (likeliest->low < likeliest->high) {
    ratio += fmt::format(" ({:.2f} to {:.2f})", likeliest->low * size, likeliest->high * size);
  }
  return {evolved.names[likeliest - invasion.begin()], ratio};
}

void print_stationary(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  const bool sampled = any_sampled(all);
  const bool invaders = std::any_of(all.begin(), all.end(),
                                    [](const Evolved& one) { return !one.rare.invasion.empty(); });
  std::vector<TextTable::Column> columns{{"Player", left},
                                         {"Share"},
                                         {invaders ? "Likeliest invader" : "", left},
                                         {invaders ? "Its chance over a neutral mutant's" : ""}};
  if (sampled) columns.insert(columns.begin() + 2, {"95% interval"});
  Listing listing(
      spec,
      fmt::format(
          "Under rare mutation, the {}share of the time that each type fills the population:",
          sampled ? "" : "exact "),
      stationary_table.file, columns);
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Evolved& evolved = all[index];
    const std::vector<Proportion>& shares = evolved.rare.stationary;
    const auto share = [&](std::size_t type) { return shares[type].mean; };
    for (const std::size_t type : falling_order(shares.size(), share)) {
      listing.add(index, [&] {
        Texts cells{label(evolved, type), chance(share(type))};
        if (sampled) cells.push_back(interval_text(shares[type]));
        for (std::string& cell : invader_of(evolved, type)) cells.push_back(std::move(cell));
        return cells;
      });
    }
  }
  listing.print(out);
}

void print_states(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  Listing listing(spec, "Under rare mutation, how the population plays in each state of the game:",
                  stationary_states_table.file,
                  {{"State", left}, {"Share"}, {"Payoff"}, {"Cooperation"}});
  bool missing = false;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Game& game = spec.tournaments[index].rules.game;
    const std::vector<StateFigures>& rows = all[index].stationary_states;
    missing |= rows.empty() && !game.states.empty() && !all[index].rare.stationary.empty();
    for (const StateFigures& row : rows) {
      listing.add(index, [&] {
        return Texts{row.state.empty() ? "(all rounds)" : row.state, chance(row.share),
                     rounded(row.payoff, listing.payoff_scale()), rounded(row.cooperation, 1)};
      });
    }
  }
  listing.print(out);
  if (!missing) return;
  fmt::print(out,
             "\nThe time in each state of the game is left out: it needs exact payoffs, and so "
             "finite-state players.\n");
}

void print_residents(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  Listing listing(spec,
                  "The type that fills the population, as a mean over the second half of each run:",
                  residents_table.file, {{"Figure", left}, {"Mean"}, {"95% interval"}});
  std::vector<double> sizes;
  for (const Evolved& one : all) {
    for (const Interval& mean : one.residents.second_half)
      sizes.push_back(std::max(std::abs(mean.mean), 1.0));
  }
  const double scale = shared_scale(sizes);
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Residents& residents = all[index].residents;
    for (std::size_t figure = 0; figure < residents.figures.size(); ++figure) {
      const Interval& mean = residents.second_half[figure];
      listing.add(index, [&] {
        return Texts{residents.figures[figure], rounded(mean.mean, scale),
                     plus_minus(mean.ci95, scale)};
      });
    }
  }
  listing.print(out);
}

void print_abundance(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  const bool errors = any_sampled(all) || std::any_of(all.begin(), all.end(), [](const auto& one) {
                        return one.settings.process != Evolution::Process::replicator;
                      });
  Listing listing(spec, "Shares of the population:", abundance_table.file,
                  {{"Player", left},
                   {"At the start"},
                   {"At the end"},
                   {"Second half's mean"},
                   {"s.e."},
                   {errors ? "95% interval" : ""}});
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Abundance& abundance = all[index].abundance;
    const auto share = [&](std::size_t type) { return abundance.shares[type].mean; };
    for (const std::size_t type : falling_order(abundance.shares.size(), share)) {
      listing.add(index, [&] {
        const Proportion& end = abundance.trajectory.back().shares[type];
        return Texts{
            label(all[index], type),
            chance(abundance.trajectory.front().shares[type].mean),
            chance(end.mean) + (end.se.value_or(0) > 0 ? " (" + interval_text(end) + ")" : ""),
            chance(share(type)),
            chance(abundance.shares[type].se),
            interval_text(abundance.shares[type])};
      });
    }
  }
  listing.print(out);
}

}  // namespace

void print_evolution(std::FILE* out, const Spec& spec, const std::vector<Evolved>& all) {
  const std::string process = process_of(all.front());
  if (std::all_of(all.begin(), all.end(),
                  [&](const auto& one) { return process_of(one) == process; })) {
    fmt::print(out, "{}\n", process);
  }
  print_fixations(out, spec, all);
  print_abundance(out, spec, all);
  print_residents(out, spec, all);
  print_stationary(out, spec, all);
  print_states(out, spec, all);
  fmt::print(out, "\n{}\n", payoff_sources(all));
}

}  // namespace tourney::host
