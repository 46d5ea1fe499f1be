#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "output/table.hpp"
#include "run/results.hpp"
#include "standings/tables/side_rows.hpp"

namespace tourney::host {

/// The tables with rows for each side of a pairing.
TableSchemas side_tables();

/// Writes those of them that the spec calls for.
class PairingTables {
 public:
  PairingTables(const std::filesystem::path& folder, const Spec& spec, const Results& results);

  void start(std::size_t tournament);
  void add(const PlayedPairing& played, SideReader& reader);
  void commit();

 private:
  void set_key(const Pairing& pairing, std::size_t seat);
  void add_moves(std::uint64_t pairing, std::size_t seat);

  const Spec& spec_;
  const Results& results_;
  OptionalColumns with_;
  /// In the order of `side_tables`. Null for a table that is not written.
  std::vector<std::unique_ptr<TableWriter>> files_;

  std::size_t index_ = 0;
  const Tournament* tournament_ = nullptr;
  std::unique_ptr<SideRowMaker> maker_;
  /// [entrant]: its name as a CSV cell.
  std::vector<std::string> names_;
  /// The present side's player, opponent and seat.
  std::string key_;
};

}  // namespace tourney::host
