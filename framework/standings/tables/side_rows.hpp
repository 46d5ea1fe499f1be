#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "output/table.hpp"
#include "standings/played_pairings.hpp"
#include "standings/side.hpp"

namespace tourney::host {

/// The tables with rows for each side of a pairing, in order.
enum SideTable : std::uint32_t {
  pairing_rows,
  ending_rows,
  action_rows,
  curve_rows,
  probe_rows,
  state_rows,
  move_rows,
  gain_rows,
  match_rows
};

/// Those whose rows come from a tally: those before the moves.
TableSchemas tally_tables();

/// A side's rows in those tables, without their key.
struct SideRows {
  Seats seats = 0;
  /// All the rows, end to end.
  std::string cells;
  /// Each row's table, and where it ends in `cells`.
  std::vector<std::pair<SideTable, std::uint32_t>> ends;
};

/// What stands between two actions in a cell: nothing if each is one letter.
std::string_view between_actions(const Game& game);

/// Turns the tallies of one tournament into rows. Those of a tally without chance are cached, since
/// in a large field it is likely to come again.
class SideRowMaker {
 public:
  SideRowMaker(const Rules& rules, bool with_actions, OptionalColumns with)
      : rules_(rules),
        with_(with),
        between_actions_(between_actions(rules.game)),
        with_actions_(with_actions) {}

  /// Valid until the next call.
  const SideRows& rows(const PlayedPairing& played, Seats seats, SideReader& reader);

 private:
  template <class Row>
  void add(SideTable number, const Table<Row>& table, const Row& row);
  void add_pairing(const SideReader& reader, const TallyView& tally, const Side& side);
  void add_endings(const Figures& figures, const TallyView& tally);
  void add_actions(const SideReader& reader, const TallyView& tally);
  void add_states(const Figures& figures, const TallyView& tally);
  void add_curves(const SideReader& reader, const TallyView& tally);
  void add_probes(const Figures& figures, const TallyView& tally);
  [[nodiscard]] std::string ending(std::size_t outcome, std::size_t seat) const;

  const Rules& rules_;
  OptionalColumns with_;
  std::string_view between_actions_;
  bool with_actions_;

  SideRows made_;
  std::vector<std::pair<std::string, double>> endings_;
  /// [kind of tally]
  std::vector<std::vector<SideRows>> cached_;
  std::size_t cached_rows_ = 0;
};

}  // namespace tourney::host
