#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "os/shell_word.hpp"
#include "output/interval_columns.hpp"
#include "output/text_table.hpp"
#include "output/thinning.hpp"
#include "output/wording.hpp"
#include "spec/parameter.hpp"
#include "train/report.hpp"

namespace tourney::host::train {
namespace {

using Align = TextTable::Align;

constexpr std::size_t most_tournaments = 12;
constexpr std::size_t longest_value = 70;

std::string part_title(Part part) {
  return part == Part::trained ? "trained against" : part == Part::held_out ? "held out" : "all";
}

}  // namespace

std::string TrainingReport::objective_text() const {
  constexpr std::array goals{"average payoff",
                             "relative payoff",
                             "worst-case payoff",
                             "the sum of the payoffs",
                             "the mean chance of fixation",
                             "the other agents' final cooperation",
                             "the other agents' final payoff"};
  const Training& training = *spec_.tournaments.front().train;
  std::string text = goals.at(static_cast<std::size_t>(training.goal));
  if (spec_.tournaments.size() == 1) return text;
  return text + (training.worst_of_sweep ? ", in the worst tournament of the sweep"
                                         : ", as the mean over the sweep");
}

std::vector<std::string> TrainingReport::search_sentences() const {
  const Milestone& latest = record_.latest;
  std::vector<std::string> all{fmt::format(
      "{} was trained for {}: {} in {}.", champion_.judged.name, objective_text(),
      counted(latest.evaluations, "evaluation"), counted(latest.generation, "generation"))};
  if (record_.faulty_candidates > 0) {
    all.push_back(fmt::format("{} could not play, and came last. The first cause: {}",
                              counted(record_.faulty_candidates, "candidate"),
                              record_.first_fault));
  }
  return all;
}

std::vector<std::string> TrainingReport::value_lines() const {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < champion_.values.size(); ++i) {
    lines.push_back(parameter(i).name + ": " + value_text(champion_.values[i], parameter(i)));
  }
  return lines;
}

void TrainingReport::print_scores(std::FILE* out) const {
  const bool swept = spec_.tournaments.size() > 1;
  std::vector<TextTable::Column> columns{{swept ? "score over the sweep" : "score", Align::left}};
  for (const Part part : summaries_.parts()) {
    const std::size_t opponents = summaries_.of(champion_.judged, 0, part).opponents;
    const std::string count = swept ? "" : fmt::format(" ({})", opponents);
    columns.push_back({spec_.is_society() ? "in the society" : part_title(part) + count});
  }
  TextTable table(std::move(columns));
  const double scale = std::abs(summaries_.overall(champion_.judged, Part::trained).mean);
  const auto add = [&](std::string title, const auto& figure) {
    std::vector<std::string> cells{std::move(title)};
    for (const Part part : summaries_.parts()) cells.push_back(with_error(figure(part), scale));
    table.add(std::move(cells));
  };
  for (const Role& role : roles()) {
    const Contender& one = *role.contender;
    add(&one == &champion_.judged ? one.name + ", the champion"
        : one.name.empty()        ? "the best of the first generation"
                                  : one.name + ", the best entrant in its place",
        [&](Part part) { return summaries_.overall(one, part); });
    if (&one != &champion_.judged || !swept) continue;
    for (const std::size_t t : evenly_spaced(spec_.tournaments.size(), most_tournaments)) {
      add(' ' + spec_.tournament_suffix(spec_.tournaments[t].sweep_values),
          [&](Part part) { return summaries_.of(one, t, part).score; });
    }
  }
  table.print(out);
  fmt::print(
      out,
      "These are from the spec's own seed, which the search never used. ± is the 95% interval.\n");
}

void TrainingReport::print_ceilings(std::FILE* out) const {
  for (const std::size_t t : evenly_spaced(spec_.tournaments.size(), most_tournaments)) {
    const PartFigures figures = summaries_.of(champion_.judged, t, Part::all);
    if (figures.solved == 0) continue;
    const double scale = std::max(std::abs(figures.ceiling), std::abs(figures.payoff_where_solved));
    fmt::print(out,
               "Against the {} with a known best response it earns {}, where best responses earn "
               "{} in the long run{}.\n",
               counted(figures.solved, "opponent"), rounded(figures.payoff_where_solved, scale),
               rounded(figures.ceiling, scale),
               printable(spec_.tournament_suffix(spec_.tournaments[t].sweep_values)));
  }
}

void TrainingReport::print(std::FILE* out, const std::filesystem::path& folder) const {
  fmt::print(out, "\n");
  for (const std::string& sentence : search_sentences())
    fmt::print(out, "{}\n", printable(sentence));
  const std::vector<std::string> lines = value_lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string line = lines[i];
    if (line.size() > longest_value) {
      const auto count = [&](char separator) {
        return std::count(line.begin(), line.end(), separator);
      };
      line =
          parameter(i).name + ": " +
          (space_.is_machine(i) ? counted(count(';') + 1, "state") : counted(count(' '), "value"));
    }
    fmt::print(out, "  {}\n", printable(line));
  }
  fmt::print(out, "\n");
  print_scores(out);
  print_ceilings(out);
  fmt::print(out, "To play it: tourney {} {}\n", spec_.is_society() ? "society" : "run",
             shell_word((folder / champion_file).native()));
}

}  // namespace tourney::host::train
