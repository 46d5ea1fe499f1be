#include "policies/tables.hpp"

#include <array>
#include <string_view>

#include "output/interval_columns.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t diagrams_of_a_side = 4;

struct PolicyRow {
  std::uint64_t repetition = 0;
  PolicyFigures figures;
  std::string_view reason;
};

void repetition_columns(Cells& cells, const PolicyRow& row) {
  cells.integer("repetition", row.repetition, csv_only);
  for (const auto& column : policy_columns) {
    if (!column.by_repetition) continue;
    const bool drawn =
        column.value == &PolicyFigures::payoff || column.value == &PolicyFigures::stranger_payoff;
    cells.number(column.name, row.figures.*column.value, drawn ? csv_and_page : csv_only);
  }
  cells.text("reason", row.reason, csv_only);
}

template <class Columns, class Means>
void add_means(Cells& cells, const Columns& columns, const Means& means) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    add_interval(cells, columns[i].name, means[i].result());
  }
}

struct SummaryRow {
  std::uint64_t repetitions = 0;
  std::array<RunningMean, policy_columns.size()> means{};
  std::uint64_t incomplete = 0;
  std::string_view reason;
};

void summary_columns(Cells& cells, const SummaryRow& row) {
  cells.integer("repetitions", row.repetitions);
  add_means(cells, policy_columns, row.means);
  cells.integer("incomplete", row.incomplete);
  cells.text("reason", row.reason);
}

struct ResponseRow {
  std::uint64_t round = 0;
  std::array<RunningMean, response_columns.size()> means{};
};

void round_columns(Cells& cells, const ResponseRow& row) {
  cells.integer("round", row.round);
  add_means(cells, response_columns, row.means);
}

struct ArrowRow {
  std::uint64_t rank = 0;
  double share = 0;
  DiagramArrow arrow;
};

void arrow_columns(Cells& cells, const ArrowRow& row) {
  cells.integer("rank", row.rank);
  cells.number("share", row.share);
  cells.integer("state", row.arrow.state);
  cells.text("plays", row.arrow.plays);
  cells.text("seen", row.arrow.seen);
  cells.integer("next", row.arrow.next);
}

const Table<SummaryRow> summary("policy-summary.csv", summary_columns, RowKey::side,
                                {.weight = 12});
const Table<ResponseRow> response("impulse-response.csv", round_columns, RowKey::side,
                                  {.weight = 4});
const Table<ArrowRow> diagrams("policy-diagrams.csv", arrow_columns, RowKey::side);
const Table<PolicyRow> policies("policies.csv", repetition_columns, RowKey::side, {.weight = 1});

}  // namespace

const TableSchema& policy_summary_table = summary;

// policies.csv comes first: the page gives spare room to later tables, and draws only some of its
// rows.
TableSchemas policy_tables() { return {&policies, &diagrams, &summary, &response}; }

PolicyFiles::PolicyFiles(const std::filesystem::path& folder, const Spec& spec)
    : policies_(folder, spec, policies),
      summary_(folder, spec, summary),
      response_(folder, spec, response),
      diagrams_(folder, spec, diagrams) {}

void PolicyFiles::start(const Tournament& tournament) {
  for (TableWriter* file : {&policies_, &summary_, &response_, &diagrams_}) {
    file->start(tournament.sweep_values);
  }
}

void PolicyFiles::add_repetition(const std::string& key, std::uint64_t repetition,
                                 const PolicyFigures& figures, const std::string& reason) {
  policies_.row(key, policies.cells({repetition, figures, reason}));
}

void PolicyFiles::add_side(const std::string& key, const SideSummary& side) {
  for (std::size_t round = 0; round < side.response.size(); ++round) {
    response_.row(key, response.cells({round, side.response[round]}));
  }
  if (!side.learner) return;
  summary_.row(key,
               summary.cells({side.repetitions, side.means, side.incomplete, side.first_reason}));
  std::uint64_t rank = 0;
  for (const auto& [diagram, share] : side.commonest(diagrams_of_a_side)) {
    ++rank;
    for (const DiagramArrow& arrow : *diagram) {
      diagrams_.row(key, diagrams.cells({rank, share, arrow}));
    }
  }
}

void PolicyFiles::commit() {
  for (TableWriter* file : {&policies_, &summary_, &response_, &diagrams_}) file->commit();
}

}  // namespace tourney::host
