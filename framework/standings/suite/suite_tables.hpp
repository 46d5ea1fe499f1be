#pragma once

#include <cstdio>
#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "output/table.hpp"
#include "standings/suite/suite_pool.hpp"

namespace tourney::host {

/// The tables that only a suite has, apart from the leaderboards of its games.
TableSchemas suite_tables();

class SuiteTables {
 public:
  /// `pooled` is the spec's `pooled_spec`.
  SuiteTables(const std::filesystem::path& folder, const Spec& spec, const Spec& pooled);

  /// The game that the pool has just ended.
  void add_game(const Tournament& tournament, const SuitePool& pool);
  /// A whole suite, by its tournament in the pooled spec. Returns the figures of each standing.
  std::vector<SuiteFigures> add_suite(const Tournament& tournament, const SuitePool& pool,
                                      const Standings& standings);
  void commit();

 private:
  TableWriter players_;
  TableWriter pairings_;
  TableWriter games_;
};

/// Each ranked entrant's mean rank, and how its matches ended. `figures` has one for each standing.
void print_suite(std::FILE* out, const Tournament& tournament, const Standings& standings,
                 const std::vector<SuiteFigures>& figures);

}  // namespace tourney::host
