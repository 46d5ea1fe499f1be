#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "policies/tables.hpp"
#include "policies/terminal.hpp"
#include "run/results.hpp"

namespace tourney::host {

/// Whether some tournament of the spec records policies.
bool records_policies(const Spec& spec);

/// Examines the policies that a run recorded, and writes their tables. Groups of repetitions are
/// examined on several threads and then summed in order, so no byte depends on the threads.
class PolicyReport {
 public:
  /// Keeps references to the spec and the results.
  PolicyReport(const std::filesystem::path& folder, const Spec& spec, const Results& results);

  /// Takes the pairings that were played, in the order of their rows. It calls `progress` for each
  /// repetition.
  void add(std::size_t tournament, std::uint64_t number, const Pairing& pairing,
           const std::function<void()>& progress);
  void commit();
  void print(std::FILE* out) const { listings_.print(out); }

 private:
  struct Waiting {
    RepetitionGroup group;
    std::size_t tournament;
    bool ends_pairing;
    /// Whether chance entered any match of the pairing.
    bool random;
  };
  struct Side {
    std::size_t seat;
    std::string key;
    SideSummary summary;
  };

  void examine_waiting();
  void start_pairing(const RepetitionGroup& group, bool random);
  void write(const Waiting& examined);

  const Spec& spec_;
  const Results& results_;
  OptionalColumns with_;
  unsigned threads_;
  PolicyFiles files_;
  PolicyListings listings_;
  std::shared_ptr<const GameTables> tables_;
  std::vector<Waiting> waiting_;
  /// Of the pairing that is being written.
  std::vector<Side> sides_;
};

}  // namespace tourney::host
