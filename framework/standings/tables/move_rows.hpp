#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "match/match_record.hpp"
#include "model/game.hpp"
#include "model/records/recorded_rows.hpp"
#include "output/table.hpp"

namespace tourney::host {

extern const TableSchema& moves_table;

/// Writes the rows of moves.csv for one side of a pairing. Keeps references to its arguments.
class MoveRows {
 public:
  MoveRows(CsvWriter& file, std::string_view key, OptionalColumns with, const Game& game,
           std::size_t seat);

  /// A row for each of its episodes.
  void write(const MatchRecord& played);

 private:
  void write_episode(std::uint64_t episode);
  /// The present episode's part of a recorded row.
  [[nodiscard]] std::string_view row(std::size_t number) const;
  /// Spells one seat's moves, after those that `text` has.
  void add_moves(std::string& text, std::size_t seat, std::size_t row_number) const;
  [[nodiscard]] std::string signals() const;

  CsvWriter& file_;
  std::string_view key_;
  OptionalColumns with_;
  const Game& game_;
  std::size_t seat_;
  RecordedRows rows_;
  std::string_view between_;
  std::vector<std::string> state_names_;
  std::vector<std::string> shock_names_;

  const MatchRecord* played_ = nullptr;
  std::size_t first_round_ = 0;
  std::size_t rounds_ = 0;
  std::string own_;
  std::string others_;
  std::string cells_;
};

}  // namespace tourney::host
