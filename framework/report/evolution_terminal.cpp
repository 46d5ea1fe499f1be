#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/evolution.hpp"
#include "report/listing.hpp"
#include "report/wording.hpp"
#include "spec/evolution_reader.hpp"

namespace tourney::report {
namespace {

using analysis::Evolved;
using Cells = std::vector<std::string>;
constexpr auto left = TextTable::Align::left;

/// A small chance keeps its digits, since it is not the same as none.
std::string chance(std::optional<double> value) {
  if (!value) return "";
  return *value > 0 && *value < 5e-4 ? fmt::format("{:.1e}", *value)
                                     : fmt::format("{:.4f}", *value);
}

void print_fixations(std::FILE* out, const spec::Spec& spec, const std::vector<Evolved>& all) {
  const bool exact = std::any_of(all.begin(), all.end(), [](const Evolved& evolved) {
    return !evolved.fixations.types.empty() && evolved.fixations.types.front().exact;
  });
  Listing listing(spec, "The chance of taking over the population:", "fixation.csv",
                  {{"Player", left}, {"Members"}, {"Fixation"}, {"s.e."}, {exact ? "Exact" : ""}});
  const analysis::Fixations* stalled = nullptr;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto& types = all[index].fixations.types;
    if (stalled == nullptr && all[index].fixations.given_up > 0) stalled = &all[index].fixations;
    const auto most = [&](std::size_t type) {
      return types[type].won.mean + types[type].undecided;
    };
    for (const std::size_t type : falling_order(types.size(), most)) {
      const analysis::Fixation& one = types[type];
      const std::uint64_t members = all[index].settings.population[type];
      if (members == 0) continue;
      listing.add(index, [&] {
        return Cells{all[index].names[type], std::to_string(members),
                     chance(one.won.mean) + (one.known() ? "" : " to " + chance(most(type))),
                     one.known() ? chance(one.won.se) : "", chance(one.exact)};
      });
    }
  }
  listing.print(out);
  if (stalled == nullptr) return;
  fmt::print(out,
             "{} of {} were given up after {}, with several types still there.\n"
             "Raise evolve.patience, or see how they coexist with evolve.mutation.\n",
             stalled->given_up, counted(stalled->runs, "run"),
             counted(stalled->patience, "change"));
}

void print_stationary(std::FILE* out, const spec::Spec& spec, const std::vector<Evolved>& all) {
  Listing listing(spec, "Under rare mutation, the exact share of the time that each type reigns:",
                  "stationary.csv",
                  {{"Player", left}, {"Share"}, {"Likeliest invader", left}, {"x neutral"}});
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Evolved& evolved = all[index];
    const std::vector<double>& shares = evolved.rare.stationary;
    const auto size = static_cast<double>(spec::population_size(evolved.settings));
    for (const std::size_t type : falling_order(shares.size(), [&](auto i) { return shares[i]; })) {
      listing.add(index, [&] {
        std::vector<double> invasion = evolved.rare.invasion[type];
        invasion[type] = 0;
        const auto likeliest = std::max_element(invasion.begin(), invasion.end());
        if (*likeliest == 0) return Cells{evolved.names[type], chance(shares[type]), "", ""};
        return Cells{evolved.names[type], chance(shares[type]),
                     evolved.names[likeliest - invasion.begin()],
                     fmt::format("{:.3g}", *likeliest * size)};
      });
    }
  }
  listing.print(out);
}

void print_abundance(std::FILE* out, const spec::Spec& spec, const std::vector<Evolved>& all) {
  Listing listing(spec, "Shares of the population:", "abundance.csv",
                  {{"Player", left}, {"At the start"}, {"At the end"}, {"Second half"}, {"s.e."}});
  for (std::size_t index = 0; index < all.size(); ++index) {
    const analysis::Abundance& abundance = all[index].abundance;
    const auto share = [&](std::size_t type) { return abundance.shares[type].mean; };
    for (const std::size_t type : falling_order(abundance.shares.size(), share)) {
      listing.add(index, [&] {
        return Cells{all[index].names[type], chance(abundance.trajectory.front().shares[type].mean),
                     chance(abundance.trajectory.back().shares[type].mean), chance(share(type)),
                     chance(abundance.shares[type].se)};
      });
    }
  }
  listing.print(out);
}

}  // namespace

std::string process_of(const Evolved& evolved) {
  const spec::Evolution& settings = evolved.settings;
  const std::string length = counted(settings.generations, "generation");
  if (settings.process == spec::Evolution::Process::replicator) {
    return fmt::format("Replicator dynamics, selection {:g}, {}", settings.selection, length);
  }
  return fmt::format(
      "Moran process, {}, {} {}, selection {:g}, {}",
      settings.update == spec::Evolution::Update::birth_death ? "birth-death" : "death-birth",
      counted(spec::population_size(settings), "member"),
      settings.graph ? "on a graph" : "well mixed", settings.selection,
      settings.mutation > 0 ? fmt::format("mutation {:g}, {} of {}", settings.mutation,
                                          counted(settings.runs, "run"), length)
                            : counted(evolved.fixations.runs, "run"));
}

void print_evolution(std::FILE* out, const spec::Spec& spec, const std::vector<Evolved>& all) {
  const std::string process = process_of(all.front());
  if (std::all_of(all.begin(), all.end(),
                  [&](const auto& one) { return process_of(one) == process; })) {
    fmt::print(out, "{}\n", process);
  }
  print_fixations(out, spec, all);
  print_abundance(out, spec, all);
  print_stationary(out, spec, all);

  double error = 0;
  for (const Evolved& evolved : all) {
    for (const auto& row : evolved.payoffs) {
      for (const match::Estimate& payoff : row)
        error = std::max(error, payoff.se.value_or(INFINITY));
    }
  }
  if (error > 0) {
    fmt::print(out,
               "\nThese figures take the payoffs as given, though those have standard errors{}.\n",
               std::isinf(error) ? "" : fmt::format(" up to {:.2g}", error));
  }
}

}  // namespace tourney::report
