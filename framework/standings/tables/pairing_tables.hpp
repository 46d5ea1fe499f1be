#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "output/csv_writer.hpp"
#include "output/wording.hpp"
#include "run/results.hpp"
#include "standings/played_pairings.hpp"
#include "standings/tables/side_rows.hpp"

namespace tourney::host {

/// The files with rows for each side of a pairing: pairings, endings, actions, and the recorded
/// ones.
class PairingTables {
 public:
  PairingTables(const std::filesystem::path& folder, const Spec& spec, const Results& results);

  /// Whether an entrant in several seats has a row for each, as in an asymmetric game.
  [[nodiscard]] bool by_seat() const { return by_seat_; }

  /// Whether there is an actions.csv. In a game of C and D, `cooperation` says the same.
  [[nodiscard]] bool has_actions() const { return actions_.has_value(); }

  void start(std::size_t tournament);
  /// `seat` is the first of the side's seats.
  void add(const PlayedPairing& meeting, std::size_t seat, const SideRows& rows);
  void commit();

 private:
  CsvWriter& row(CsvWriter& table);
  void add_moves(CsvWriter& table, std::uint64_t pairing, std::size_t seat);

  const Spec& spec_;
  const Results& results_;
  bool by_seat_;
  CsvWriter pairings_;
  CsvWriter endings_;
  std::optional<CsvWriter> actions_;
  std::optional<CsvWriter> curves_;
  std::optional<CsvWriter> probes_;
  std::optional<CsvWriter> moves_;

  std::size_t index_ = 0;
  const Tournament* tournament_ = nullptr;
  std::vector<std::string> name_cells_;
  /// The present side's player, opponent and seat.
  std::string side_cells_;
};

}  // namespace tourney::host
