#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "evolve/report.hpp"
#include "model/population/evolution.hpp"
#include "output/interval_columns.hpp"
#include "output/listing.hpp"

namespace tourney::host {
namespace {

/// A type, as the tables name it.
struct TypeName {
  std::string_view player;
  std::optional<std::size_t> seat{};
};

TypeName name_of(const Evolved& evolved, std::size_t type) {
  if (evolved.types->populations().size() == 1) return {evolved.names[type]};
  return {evolved.names[type], evolved.types->seat_of(type)};
}

void name_columns(Cells& cells, TypeName name) {
  cells.player("player", name.player);
  if (cells.with.seat) cells.integer("seat", name.seat);
}

struct PayoffRow {
  TypeName name;
  std::string opponent;
  TypePayoff payoff;
};

void payoff_columns(Cells& cells, const PayoffRow& row) {
  const TypePayoff& payoff = row.payoff;
  cells.player("player", row.name.player);
  cells.player("opponent", row.opponent);
  if (cells.with.seat) cells.integer("seat", row.name.seat);
  cells.number("avg_payoff", payoff.mean);
  cells.number("avg_payoff_se", payoff.se);
  cells.text("method", payoff.sampled() ? "sampled" : "exact");
  cells.integer("repetitions", payoff.sampled() ? std::optional(payoff.repetitions) : std::nullopt);
}

struct FixationRow {
  TypeName name;
  Fixation fixation;
  std::uint64_t members = 0;
  std::uint64_t runs = 0;
};

void fixation_columns(Cells& cells, const FixationRow& row) {
  const Fixation& fixation = row.fixation;
  name_columns(cells, row.name);
  cells.number("fixation", fixation.known ? fixation.won.mean : NAN);
  cells.number("fixation_se", fixation.known ? fixation.won.se : std::nullopt);
  cells.number("exact", fixation.exact);
  cells.integer("members", row.members);
  cells.number("at_least", fixation.won.mean);
  cells.number("at_most", fixation.won.mean + fixation.undecided);
  cells.integer("runs", row.runs);
  cells.number("fixation_low", fixation.won.low);
  cells.number("fixation_high", fixation.won.high);
}

struct InvasionRow {
  std::string_view resident;
  std::string_view mutant;
  Proportion chance;
  double population = 0;
};

void invasion_columns(Cells& cells, const InvasionRow& row) {
  cells.text("resident", row.resident);
  cells.text("mutant", row.mutant);
  cells.number("fixation", row.chance.mean);
  cells.number("relative_to_neutral", row.chance.mean * row.population);
  cells.number("fixation_se", row.chance.se);
  cells.number("fixation_low", row.chance.low);
  cells.number("fixation_high", row.chance.high);
  cells.number("relative_low", row.chance.low * row.population);
  cells.number("relative_high", row.chance.high * row.population);
}

struct ShareRow {
  TypeName name;
  Proportion share;
  double generation = 0;
};

template <bool with_generation>
void share_columns(Cells& cells, const ShareRow& row) {
  name_columns(cells, row.name);
  if (with_generation) cells.number("generation", row.generation);
  cells.number("share", row.share.mean);
  cells.number("share_se", row.share.se);
  cells.number("share_low", row.share.low);
  cells.number("share_high", row.share.high);
}

void state_columns(Cells& cells, const StateFigures& row) {
  cells.text("state", row.state);
  cells.number("share", row.share);
  cells.number("avg_payoff", row.payoff);
  cells.number("cooperation", row.cooperation);
}

struct ResidentRow {
  std::string_view figure;
  Interval mean;
  std::uint64_t mutants = 0;
};

template <bool with_time>
void resident_columns(Cells& cells, const ResidentRow& row) {
  cells.text("figure", row.figure);
  if (with_time) cells.integer("mutants", row.mutants);
  add_interval(cells, "mean", row.mean);
}

const Table<ResidentRow> residents("residents.csv", resident_columns<false>);
const Table<ResidentRow> resident_curves("resident-curves.csv", resident_columns<true>);
const Table<PayoffRow> payoffs("payoffs.csv", payoff_columns);
const Table<ShareRow> abundance("abundance.csv", share_columns<false>);
const Table<FixationRow> fixations("fixation.csv", fixation_columns);
const Table<InvasionRow> invasions("invasion.csv", invasion_columns);
const Table<ShareRow> stationary("stationary.csv", share_columns<false>);
const Table<StateFigures> stationary_states("stationary-states.csv", state_columns);
const Table<ShareRow> trajectories("trajectory.csv", share_columns<true>);

template <class Row>
using AddRow = std::function<void(const Row&)>;

void payoff_rows(const Evolved& evolved, const AddRow<PayoffRow>& add) {
  for (std::size_t type = 0; type < evolved.payoffs.size(); ++type) {
    for (std::size_t met = 0; met < evolved.payoffs[type].size(); ++met) {
      add({name_of(evolved, type), evolved.opponents(type, met), evolved.payoffs[type][met]});
    }
  }
}

void resident_rows(const Evolved& evolved, const AddRow<ResidentRow>& add) {
  for (std::size_t figure = 0; figure < evolved.residents.figures.size(); ++figure) {
    add({evolved.residents.figures[figure], evolved.residents.second_half[figure]});
  }
}

void resident_curve_rows(const Evolved& evolved, const AddRow<ResidentRow>& add) {
  for (std::size_t figure = 0; figure < evolved.residents.figures.size(); ++figure) {
    for (const Residents::Period& period : evolved.residents.periods) {
      add({evolved.residents.figures[figure], period.means[figure], period.mutants});
    }
  }
}

void abundance_rows(const Evolved& evolved, const AddRow<ShareRow>& add) {
  for (std::size_t type = 0; type < evolved.abundance.shares.size(); ++type) {
    add({name_of(evolved, type), evolved.abundance.shares[type]});
  }
}

void fixation_rows(const Evolved& evolved, const AddRow<FixationRow>& add) {
  for (std::size_t type = 0; type < evolved.fixations.types.size(); ++type) {
    add({name_of(evolved, type), evolved.fixations.types[type], evolved.settings.population[type],
         evolved.fixations.runs});
  }
}

/// The commonest types come first, since the page takes only the start of a long file.
void invasion_rows(const Evolved& evolved, const AddRow<InvasionRow>& add) {
  if (evolved.rare.invasion.empty()) return;
  const std::vector<Proportion>& shares = evolved.rare.stationary;
  const auto size = static_cast<double>(population_size(evolved.settings));
  const auto add_pair = [&](std::size_t resident, std::size_t mutant) {
    add({evolved.names[resident], evolved.names[mutant], evolved.rare.invasion[resident][mutant],
         size});
  };
  const auto order =
      falling_order(shares.size(), [&](std::size_t type) { return shares[type].mean; });
  for (std::size_t rarer = 1; rarer < order.size(); ++rarer) {
    for (std::size_t commoner = 0; commoner < rarer; ++commoner) {
      add_pair(order[commoner], order[rarer]);
      add_pair(order[rarer], order[commoner]);
    }
  }
}

void stationary_rows(const Evolved& evolved, const AddRow<ShareRow>& add) {
  for (std::size_t type = 0; type < evolved.rare.stationary.size(); ++type) {
    add({name_of(evolved, type), evolved.rare.stationary[type]});
  }
}

void state_rows(const Evolved& evolved, const AddRow<StateFigures>& add) {
  for (const StateFigures& state : evolved.stationary_states) add(state);
}

/// The types with the highest peaks come first, since the page drops the last of a long file.
void trajectory_rows(const Evolved& evolved, const AddRow<ShareRow>& add) {
  const Trajectory& trajectory = evolved.abundance.trajectory;
  const auto peak = [&](std::size_t type) {
    double highest = 0;
    for (const auto& census : trajectory) highest = std::max(highest, census.shares[type].mean);
    return highest;
  };
  for (const std::size_t type : falling_order(evolved.names.size(), peak)) {
    for (const Census& census : trajectory) {
      add({name_of(evolved, type), census.shares[type], census.generation});
    }
  }
}

}  // namespace

const TableSchema& abundance_table = abundance;
const TableSchema& residents_table = residents;
const TableSchema& fixation_table = fixations;
const TableSchema& stationary_table = stationary;
const TableSchema& stationary_states_table = stationary_states;

TableSchemas evolution_tables() {
  return {&payoffs,           &abundance,    &fixations, &invasions,      &stationary,
          &stationary_states, &trajectories, &residents, &resident_curves};
}

void write_evolution(const std::filesystem::path& folder, const Spec& spec,
                     const std::vector<Evolved>& all) {
  const OptionalColumns with = optional_columns(spec);
  const auto write = [&](const auto& table, auto each_row) {
    std::optional<TableWriter> csv;
    for (std::size_t index = 0; index < all.size(); ++index) {
      each_row(all[index], [&](const auto& row) {
        if (!csv) csv.emplace(folder, spec, table);
        csv->start(spec.tournaments[index].sweep_values);
        csv->row(table.cells(row, with));
      });
    }
    if (csv) csv->commit();
  };
  write(payoffs, payoff_rows);
  write(abundance, abundance_rows);
  write(fixations, fixation_rows);
  write(invasions, invasion_rows);
  write(stationary, stationary_rows);
  write(stationary_states, state_rows);
  write(trajectories, trajectory_rows);
  write(residents, resident_rows);
  write(resident_curves, resident_curve_rows);
  std::vector<const LatticePictures*> lattices;
  lattices.reserve(all.size());
  for (const Evolved& evolved : all) lattices.push_back(&evolved.abundance.lattice);
  write_lattices(folder, spec, lattices);
}

}  // namespace tourney::host
