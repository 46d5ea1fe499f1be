#include <algorithm>
#include <cmath>

#include "evolve/report.hpp"
#include "output/csv_writer.hpp"
#include "output/listing.hpp"
#include "spec/evolution_reader.hpp"

namespace tourney::host {
namespace {

/// Where a tournament's rows go. A file appears only if some tournament has a row for it.
class EvolutionTable {
 public:
  EvolutionTable(std::filesystem::path file, const Spec& spec, std::vector<std::string> columns)
      : file_(std::move(file)), spec_(spec), columns_(std::move(columns)) {}

  void fill(const std::vector<Evolved>& all, void (*add_rows)(EvolutionTable&, const Evolved&)) {
    for (tournament_ = 0; tournament_ < all.size(); ++tournament_)
      add_rows(*this, all[tournament_]);
    if (csv_) csv_->commit();
  }
  CsvWriter& row(const std::string& name) {
    CsvWriter& csv = csv_ ? *csv_ : csv_.emplace(file_, spec_.sweep_keys, columns_);
    return csv.row(spec_.tournaments[tournament_].sweep_values).text(name);
  }

 private:
  std::filesystem::path file_;
  const Spec& spec_;
  std::vector<std::string> columns_;
  std::optional<CsvWriter> csv_;
  std::size_t tournament_ = 0;
};

void add_proportion(CsvWriter& row, const Proportion& figure) {
  row.number(figure.mean).number(figure.se).number(figure.low).number(figure.high);
}

void add_payoffs(EvolutionTable& table, const Evolved& evolved) {
  for (std::size_t type = 0; type < evolved.names.size(); ++type) {
    for (std::size_t met = 0; met < evolved.names.size(); ++met) {
      const TypePayoff& payoff = evolved.payoffs[type][met];
      CsvWriter& row = table.row(evolved.names[type]).text(evolved.names[met]);
      row.number(payoff.mean).number(payoff.se);
      if (payoff.sampled()) {
        row.text("sampled").integer(payoff.repetitions);
      } else {
        row.text("exact").text("");
      }
    }
  }
}

void add_fixations(EvolutionTable& table, const Evolved& evolved) {
  for (std::size_t type = 0; type < evolved.fixations.types.size(); ++type) {
    const Fixation& fixation = evolved.fixations.types[type];
    const Proportion shown = fixation.known ? fixation.won : Proportion{NAN, {}};
    CsvWriter& row = table.row(evolved.names[type]).number(shown.mean).number(shown.se);
    row.number(fixation.exact).integer(evolved.settings.population[type]);
    row.number(fixation.won.mean).number(fixation.won.mean + fixation.undecided);
    row.integer(evolved.fixations.runs).number(fixation.won.low).number(fixation.won.high);
  }
}

void add_stationary(EvolutionTable& table, const Evolved& evolved) {
  for (std::size_t type = 0; type < evolved.rare.stationary.size(); ++type) {
    add_proportion(table.row(evolved.names[type]), evolved.rare.stationary[type]);
  }
}

/// The commonest types come first, since the page takes only the start of a long file.
void add_invasions(EvolutionTable& table, const Evolved& evolved) {
  const std::vector<Proportion>& shares = evolved.rare.stationary;
  const auto size = static_cast<double>(population_size(evolved.settings));
  const auto add = [&](std::size_t resident, std::size_t mutant) {
    const Proportion& chance = evolved.rare.invasion[resident][mutant];
    CsvWriter& row = table.row(evolved.names[resident]).text(evolved.names[mutant]);
    row.number(chance.mean).number(chance.mean * size).number(chance.se);
    row.number(chance.low).number(chance.high).number(chance.low * size).number(chance.high * size);
  };
  const auto order =
      falling_order(shares.size(), [&](std::size_t type) { return shares[type].mean; });
  for (std::size_t rarer = 1; rarer < order.size(); ++rarer) {
    for (std::size_t commoner = 0; commoner < rarer; ++commoner) {
      add(order[commoner], order[rarer]);
      add(order[rarer], order[commoner]);
    }
  }
}

void add_abundance(EvolutionTable& table, const Evolved& evolved) {
  for (std::size_t type = 0; type < evolved.abundance.shares.size(); ++type) {
    add_proportion(table.row(evolved.names[type]), evolved.abundance.shares[type]);
  }
}

/// Likewise, in the order of each type's highest share.
void add_trajectory(EvolutionTable& table, const Evolved& evolved) {
  const Trajectory& trajectory = evolved.abundance.trajectory;
  const auto peak = [&](std::size_t type) {
    double highest = 0;
    for (const auto& census : trajectory) highest = std::max(highest, census.shares[type].mean);
    return highest;
  };
  for (const std::size_t type : falling_order(evolved.names.size(), peak)) {
    for (const Census& census : trajectory) {
      add_proportion(table.row(evolved.names[type]).number(census.generation), census.shares[type]);
    }
  }
}

}  // namespace

void write_evolution(const std::filesystem::path& folder, const Spec& spec,
                     const std::vector<Evolved>& all) {
  const auto write = [&](const char* file, std::vector<std::string> columns, auto add_rows) {
    EvolutionTable(folder / file, spec, std::move(columns)).fill(all, add_rows);
  };
  write("payoffs.csv",
        {"player", "opponent", "avg_payoff", "avg_payoff_se", "method", "repetitions"},
        add_payoffs);
  write("fixation.csv",
        {"player", "fixation", "fixation_se", "exact", "members", "at_least", "at_most", "runs",
         "fixation_low", "fixation_high"},
        add_fixations);
  write("stationary.csv", {"player", "share", "share_se", "share_low", "share_high"},
        add_stationary);
  write("invasion.csv",
        {"resident", "mutant", "fixation", "relative_to_neutral", "fixation_se", "fixation_low",
         "fixation_high", "relative_low", "relative_high"},
        add_invasions);
  write("abundance.csv", {"player", "share", "share_se", "share_low", "share_high"}, add_abundance);
  write("trajectory.csv", {"player", "generation", "share", "share_se", "share_low", "share_high"},
        add_trajectory);
}

}  // namespace tourney::host
