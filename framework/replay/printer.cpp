#include "replay/printer.hpp"

#include <fmt/format.h>
#include <tourney/random.h>

#include <algorithm>
#include <cmath>

#include "output/game_table.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

constexpr auto left = TextTable::Align::left;
/// The most probe columns, for all seats together.
constexpr std::size_t usual_probe_columns = 4;
constexpr std::size_t page_rows = 1000;
/// The most lines that are shown after a gap.
constexpr std::size_t closing_lines = 10;

std::string reading(double value) { return std::isnan(value) ? "-" : fmt::format("{:.5g}", value); }

void add_probe_cells(std::vector<std::string>& cells, const std::vector<ProbeReading>& probes) {
  for (const ProbeReading& probe : probes) cells.push_back(reading(probe.value));
}

std::string span_of(std::uint64_t first, std::uint64_t rounds) {
  return rounds == 1 ? std::to_string(first + 1) : fmt::format("{}-{}", first + 1, first + rounds);
}

/// A hash of all that a line shows.
std::uint64_t number_of_moves(const Game& game, const RoundReport& round) {
  std::uint64_t number = round.event;
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    number =
        tourney_random_word(number, is_idle(game, round, seat) ? UINT8_MAX : round.intended[seat]);
  }
  for (const std::uint8_t seen : round.seen) number = tourney_random_word(number, seen);
  return number;
}

/// The seat's move, with what it meant and what it saw where those are not plain from the moves.
std::string move_cell(const Game& game, const RoundReport& round, std::size_t seat) {
  const std::vector<std::string>& actions = game.actions[seat];
  std::string cell = actions[round.executed[seat]];
  if (is_idle(game, round, seat)) {
    cell += " (stands)";
  } else if (round.intended[seat] != round.executed[seat]) {
    cell += fmt::format(" (meant {})", actions[round.intended[seat]]);
  }
  const auto seen = seen_by(round, seat);
  if (!game.signals.empty()) return cell + ", saw " + game.signals[seat].names[seen[0]];
  if (!misperceived(game, round, seat)) return cell;
  cell += ", saw";
  for (std::size_t i = 0; i < seen.size(); ++i)
    cell += " " + game.actions[i < seat ? i : i + 1][seen[i]];
  return cell;
}

}  // namespace

Replay::Replay(std::FILE* out, const Game& game, std::vector<std::string> names, ReplayView view)
    : out_(out), game_(game), names_(std::move(names)), view_(std::move(view)), whole_(game) {}

void Replay::add(const RoundReport& round) {
  if (latest_.empty()) choose_probes(latest_ = round.probes);
  if (!round.opening) {
    if (stretches_.empty() || ends_stretch(whole_.rounds)) {
      if (!stretches_.empty()) stretches_.back().probes = brief_.probes;
      stretches_.emplace_back(game_);
    }
    stretches_.back().add(game_, round);
    whole_.add(game_, round);
  }
  for (std::size_t i = 0; i < latest_.size(); ++i) latest_[i].value = round.probes[i].value;
  for (std::size_t i = 0; i < shown_.size(); ++i) brief_.probes[i].value = latest_[shown_[i]].value;
  brief_.opening = round.opening;
  brief_.round = round.round;
  brief_.intended = round.intended;
  brief_.executed = round.executed;
  brief_.event = round.event;
  brief_.seen = round.seen;

  if (!view_.from) return folds_.add(brief_, number_of_moves(game_, round));
  if (round.opening ? *view_.from == 0 : round.round >= *view_.from) list({brief_});
  if (listing_.size() == page_rows) print_listing();
}

void Replay::finish() {
  if (!stretches_.empty()) stretches_.back().probes = brief_.probes;
  if (view_.from) {
    print_listing();
  } else {
    print_condensed();
  }
  if (shown_.size() < latest_.size()) print_last_probes();
  if (whole_.rounds > 0) print_totals();
}

void Replay::choose_probes(const Probes& probes) {
  if (probes.empty()) return;
  const std::size_t seats = probes.back().seat - probes.front().seat + 1;
  std::vector<std::size_t> taken(game_.seats());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const auto names_it = [&](const std::string& part) {
      return probes[i].name.find(part) != std::string::npos;
    };
    const bool wanted = view_.probes.empty()
                            ? taken[probes[i].seat]++ * seats < usual_probe_columns
                            : std::any_of(view_.probes.begin(), view_.probes.end(), names_it);
    if (wanted) shown_.push_back(i);
  }
  brief_.probes.resize(shown_.size());
}

std::string Replay::probe_title(const ProbeReading& probe) const {
  const bool one_seat = latest_.front().seat == latest_.back().seat;
  return one_seat ? probe.name : fmt::format("{}:{}", probe.seat, probe.name);
}

void Replay::add_probe_columns(std::vector<TextTable::Column>& columns) const {
  for (const std::size_t i : shown_) columns.push_back({probe_title(latest_[i])});
}

void Replay::list(const ReplayLine& line) {
  const RoundReport& round = line.last;
  auto& cells = listing_.emplace_back();
  cells.push_back(round.opening ? "opening" : span_of(round.round + 1 - line.rounds, line.rounds));
  const auto add = [&](std::string cell) {
    cells.push_back(line.period > 1 ? "" : std::move(cell));
  };
  if (!game_.states.empty()) add(game_.states[game_.state_of(round.event)].name);
  if (!game_.shocks.empty()) add(game_.shocks[game_.shock_of(round.event)].name);
  for (std::size_t seat = 0; seat < game_.seats(); ++seat) add(move_cell(game_, round, seat));
  const auto payoff = [&](std::size_t seat) {
    return fmt::format("{:.6g}", game_.payoffs[seat][round.event]);
  };
  cells.push_back(round.opening || line.period > 1 ? "" : by_seat(game_, payoff));
  add_probe_cells(cells, round.probes);
  cells.push_back(line.period > 1 ? fmt::format("the {} rounds above, over and over", line.period)
                  : line.period == 1 ? "every round"
                                     : "");
}

void Replay::print_listing() {
  if (listing_.empty()) return;
  std::vector<TextTable::Column> columns{{"round"}};
  if (!game_.states.empty()) columns.push_back({"state", left});
  if (!game_.shocks.empty()) columns.push_back({"shock", left});
  for (const std::string& name : names_) columns.push_back({name, left});
  columns.push_back({"payoffs", left});
  add_probe_columns(columns);
  columns.push_back({"", left});
  TextTable table(columns);
  for (auto& cells : listing_) {
    cells.resize(columns.size());
    table.add(std::move(cells));
  }
  listing_.clear();
  fmt::print(out_, "\n");
  table.print(out_);
}

void Replay::print_condensed() {
  for (const ReplayLine& line : folds_.head()) list(line);
  const auto& tail = folds_.tail();
  const std::size_t first = folds_.gap() ? tail.size() - std::min(tail.size(), closing_lines) : 0;
  if (folds_.gap()) listing_.push_back({"..."});
  for (std::size_t i = first; i < tail.size(); ++i) list(tail[i]);
  print_listing();
  if (folds_.gap()) print_stretches();
}

void Replay::print_stretches() const {
  std::vector<TextTable::Column> columns{{"rounds"}};
  for (const std::string& name : names_) columns.push_back({name});
  columns.push_back({"commonest", left});
  columns.push_back({"share"});
  add_probe_columns(columns);
  TextTable table(columns);
  for (const Stretch& stretch : stretches_) {
    const auto rounds = static_cast<double>(stretch.rounds);
    std::vector<std::string> cells{span_of(stretch.first, stretch.rounds)};
    for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
      const auto [low, high] = game_.payoff_range(seat);
      cells.push_back(rounded(stretch.total(game_.payoffs[seat]) / rounds, std::max(-low, high)));
    }
    std::vector<std::uint64_t> outcomes(game_.outcomes());
    for (std::size_t i = 0; i < stretch.events.size(); ++i)
      outcomes[i % outcomes.size()] += stretch.events[i];
    const auto commonest = std::max_element(outcomes.begin(), outcomes.end());
    cells.push_back(by_seat(game_, [&](std::size_t seat) {
      return game_.actions[seat][game_.action_of(commonest - outcomes.begin(), seat)];
    }));
    cells.push_back(fmt::format("{:.0f}%", 100 * static_cast<double>(*commonest) / rounds));
    add_probe_cells(cells, stretch.probes);
    table.add(std::move(cells));
  }
  fmt::print(out_, "\nPayoff per round, by stretch (--rounds FIRST-LAST lists one):\n");
  table.print(out_);
}

void Replay::print_last_probes() const {
  constexpr std::size_t across = 4;
  constexpr std::size_t most = 64;
  std::vector<std::string> cells;
  std::vector<TextTable::Column> columns;
  for (std::size_t i = 0; i < across; ++i)
    columns.insert(columns.end(), {{"probe", left}, {"value"}});
  TextTable table(columns);
  const std::size_t count = std::min(most, latest_.size());
  for (std::size_t i = 0; i < count; ++i) {
    cells.insert(cells.end(), {probe_title(latest_[i]), reading(latest_[i].value)});
    if (cells.size() < columns.size() && i + 1 < count) continue;
    cells.resize(columns.size());
    table.add(std::exchange(cells, {}));
  }
  fmt::print(out_,
             "\n"
             "After the last round, {}{} (--probe TEXT shows those with TEXT in their names, round "
             "by round):\n",
             count < latest_.size() ? fmt::format("the first {} of ", count) : "all ",
             counted(latest_.size(), "probe"));
  table.print(out_);
}

void Replay::print_totals() const {
  const bool noisy = *std::max_element(whole_.noisy_moves.begin(), whole_.noisy_moves.end()) > 0;
  const bool mistaken =
      *std::max_element(whole_.mistaken_rounds.begin(), whole_.mistaken_rounds.end()) > 0;
  TextTable table({{"seat"},
                   {"player", left},
                   {"total"},
                   {"per round"},
                   {noisy ? "changed by noise" : ""},
                   {mistaken ? "rounds misperceived" : ""}});
  for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
    const double total = whole_.total(game_.payoffs[seat]);
    table.add({std::to_string(seat), names_[seat], fmt::format("{:.12g}", total),
               fmt::format("{:.6g}", total / static_cast<double>(whole_.rounds)),
               noisy ? std::to_string(whole_.noisy_moves[seat]) : "",
               mistaken ? std::to_string(whole_.mistaken_rounds[seat]) : ""});
  }
  fmt::print(out_, "\nAfter {}:\n", counted(whole_.rounds, "round"));
  table.print(out_);
}

}  // namespace tourney::host
