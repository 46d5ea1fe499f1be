#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "standings/played_pairings.hpp"
#include "standings/side.hpp"

namespace tourney::host {

/// A side's figures, and its rows in each table from the column after its names on.
struct SideRows {
  Seats seats = 0;
  Side side;
  std::string pairing;
  std::vector<std::string> endings;
  std::vector<std::string> actions;
  std::vector<std::string> curves;
  std::vector<std::string> probes;
};

/// What stands between two actions in a cell: nothing if each is one letter.
std::string_view between_actions(const Game& game);

/// Turns the tallies of one tournament into rows. Those of a tally without chance are kept, since
/// in a large field it is likely to come again.
class SideRowMaker {
 public:
  static const std::vector<std::string> pairing_columns;
  static const std::vector<std::string> ending_columns;
  static const std::vector<std::string> action_columns;
  static const std::vector<std::string> curve_columns;
  static const std::vector<std::string> probe_columns;

  SideRowMaker(const Rules& rules, bool with_actions);

  /// Valid until the next call.
  const SideRows& rows(const PlayedPairing& meeting, Seats seats);

 private:
  void make_pairing();
  void make_endings();
  void make_actions();
  void make_curves();
  void make_probes();
  [[nodiscard]] std::string ending(std::size_t outcome, std::size_t seat) const;
  [[nodiscard]] Estimate cooperation(Measure measure, Window window) const;

  const Rules& rules_;
  SideReader reader_;
  const Figures& figures_;
  std::string_view between_actions_;
  bool with_actions_;

  /// The kind of `tally_`.
  std::uint32_t decoded_ = 0;
  Tally tally_;
  SideRows made_;
  std::vector<std::pair<std::string, double>> endings_;

  /// [kind of tally]
  std::vector<std::vector<SideRows>> kept_;
  std::size_t kept_rows_ = 0;
};

}  // namespace tourney::host
