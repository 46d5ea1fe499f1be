#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "output/text_table.hpp"
#include "replay/folds.hpp"
#include "replay/stretch.hpp"

namespace tourney::host {

struct ReplayView {
  /// Lists every round from this one on, counted from 0. Without it, a long match is condensed.
  std::optional<std::uint64_t> from;
  /// The probes whose names contain one of these get columns. Without any, each seat's first few.
  std::vector<std::string> probes;
};

/// Prints one match for a terminal, in memory that does not grow with its length.
class Replay {
 public:
  /// `game` must outlive it. `names` are in seat order.
  Replay(std::FILE* out, const Game& game, std::vector<std::string> names, ReplayView view);

  void add(const RoundReport& round);
  void finish();

 private:
  using Probes = std::vector<ProbeReading>;

  void choose_probes(const Probes& probes);
  [[nodiscard]] std::string probe_title(const ProbeReading& probe) const;
  void add_probe_columns(std::vector<TextTable::Column>& columns) const;
  void list(const ReplayLine& line);
  void print_listing();
  void print_condensed();
  void print_stretches() const;
  void print_totals() const;
  void print_last_probes() const;

  std::FILE* out_;
  const Game& game_;
  std::vector<std::string> names_;
  ReplayView view_;
  /// Which of a round's probes get columns.
  std::vector<std::size_t> shown_;
  Probes latest_;
  /// The latest round with only those probes, and without their names: it is copied often.
  RoundReport brief_;
  /// The rows that wait to be printed.
  std::vector<std::vector<std::string>> listing_;
  ReplayFolds folds_;
  Stretch whole_;
  std::vector<Stretch> stretches_;
};

}  // namespace tourney::host
