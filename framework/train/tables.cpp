#include <algorithm>

#include "output/interval_columns.hpp"
#include "train/report.hpp"

namespace tourney::host::train {
namespace {

std::optional<std::uint64_t> if_any(std::uint64_t count) {
  return count > 0 ? std::optional(count) : std::nullopt;
}

struct ProgressRow {
  const Milestone* milestone = nullptr;
  double in_tournament = 0;
};

void progress_columns(Cells& cells, const ProgressRow& row) {
  static const Milestone none;
  const Milestone& milestone = row.milestone != nullptr ? *row.milestone : none;
  cells.integer("generation", milestone.generation);
  cells.integer("evaluations", milestone.evaluations);
  cells.integer("matches", milestone.matches);
  cells.integer("states", if_any(milestone.states));
  cells.number("score", row.in_tournament);
  cells.number("overall_score", milestone.score);
}

struct ScoreRow {
  std::string role;
  std::string player;
  Part part = Part::trained;
  std::uint32_t states = 0;
  PartFigures figures;
  Interval overall;
};

void score_columns(Cells& cells, const ScoreRow& row) {
  cells.text("role", row.role);
  cells.text("player", row.player);
  cells.text("field", part_name(row.part));
  cells.integer("opponents", row.figures.opponents);
  cells.integer("states", if_any(row.states));
  add_interval(cells, "score", row.figures.score);
  add_interval(cells, "overall_score", row.overall);
  add_interval(cells, "avg_payoff", row.figures.payoff);
  cells.integer("solved_opponents", row.figures.solved);
  cells.number("solved_avg_payoff", row.figures.payoff_where_solved);
  cells.number("ceiling", row.figures.ceiling);
}

struct OpponentRow {
  std::string opponent;
  bool held_out = false;
  Interval score;
  double baseline = 0;
  double payoff = 0;
  double ceiling = 0;
};

void opponent_columns(Cells& cells, const OpponentRow& row) {
  cells.text("opponent", row.opponent);
  cells.text("field", part_name(row.held_out ? Part::held_out : Part::trained));
  add_interval(cells, "score", row.score);
  cells.number("baseline_score", row.baseline);
  cells.number("gain", row.score.mean - row.baseline);
  cells.number("avg_payoff", row.payoff);
  cells.number("ceiling", row.ceiling);
}

struct SizeRow {
  std::uint32_t states = 0;
  Part part = Part::trained;
  Interval score;
};

void size_columns(Cells& cells, const SizeRow& row) {
  cells.integer("states", row.states);
  cells.text("field", part_name(row.part));
  add_interval(cells, "score", row.score);
}

void transition_columns(Cells& cells, const Arrow& row) {
  cells.integer("state", row.state);
  cells.text("plays", row.plays);
  cells.text("seen", row.seen);
  cells.integer("next", row.next);
}

const Table<ScoreRow> scores_table("champion.csv", score_columns);
const Table<ProgressRow> progress_table("training.csv", progress_columns);
const Table<OpponentRow> opponents_table("champion-opponents.csv", opponent_columns);
const Table<SizeRow> sizes_table("champion-sizes.csv", size_columns);
const Table<Arrow> states_table("champion-states.csv", transition_columns);

/// `rows` is called with each tournament's number, and a function that takes a row.
template <class Row, class Rows>
void write(const std::filesystem::path& folder, const Spec& spec, const Table<Row>& table,
           Rows rows) {
  TableWriter writer(folder, spec, table);
  for (std::size_t number = 0; number < spec.tournaments.size(); ++number) {
    writer.start(spec.tournaments[number].sweep_values);
    rows(number, [&](const Row& row) { writer.row(table.cells(row)); });
  }
  writer.commit();
}

}  // namespace

const char* part_name(Part part) {
  return part == Part::trained ? "trained" : part == Part::held_out ? "held-out" : "all";
}

TableSchemas training_tables() {
  return {&scores_table, &progress_table, &opponents_table, &sizes_table, &states_table};
}

std::vector<TrainingReport::Role> TrainingReport::roles() const {
  std::vector<Role> all{{"champion", &champion_.judged}};
  if (champion_.rival) all.push_back({"rival", &*champion_.rival});
  if (champion_.first) all.push_back({"first-generation", &*champion_.first});
  return all;
}

void TrainingReport::write_tables(const std::filesystem::path& folder) const {
  write(folder, spec_, progress_table, [&](std::size_t number, const auto& add) {
    for (const Milestone& one : record_.history) add(ProgressRow{&one, one.scores[number]});
    add(ProgressRow{&record_.latest, record_.latest.scores[number]});
  });

  std::vector<std::pair<const Contender*, ScoreRow>> scores;
  for (const auto& [role, contender] : roles()) {
    for (const Part part : summaries_.parts()) {
      scores.emplace_back(contender, ScoreRow{role,
                                              contender->name,
                                              part,
                                              contender->states,
                                              {},
                                              summaries_.overall(*contender, part)});
    }
  }
  write(folder, spec_, scores_table, [&](std::size_t number, const auto& add) {
    for (auto& [contender, row] : scores) {
      row.figures = summaries_.of(*contender, number, row.part);
      add(row);
    }
  });

  const Contender* baseline = champion_.baseline();
  write(folder, spec_, opponents_table, [&](std::size_t number, const auto& add) {
    for (auto [at, end] = summaries_.case_range(number); at < end; ++at) {
      const CaseFigures& figures = champion_.judged.figures[at];
      if (figures.score.empty()) continue;
      add(OpponentRow{cases_[at].opponent, cases_[at].held_out, mean_of(figures.score),
                      baseline != nullptr ? mean_of(baseline->figures[at].score).mean : NAN,
                      mean_of(figures.payoff).mean, champion_.ceilings[at]});
    }
  });

  if (!champion_.by_size.empty()) {
    write(folder, spec_, sizes_table, [&](std::size_t number, const auto& add) {
      for (const Contender& machine : champion_.by_size) {
        for (const Part part : summaries_.parts()) {
          add(SizeRow{machine.states, part, summaries_.of(machine, number, part).score});
        }
      }
    });
  }
  const auto& transitions = champion_.transitions;
  if (std::any_of(transitions.begin(), transitions.end(), [](auto& all) { return !all.empty(); })) {
    write(folder, spec_, states_table, [&](std::size_t number, const auto& add) {
      std::for_each(transitions[number].begin(), transitions[number].end(), add);
    });
  }
}

}  // namespace tourney::host::train
