#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/policy_source.hpp"

namespace tourney::host {

/// What the entrants' strategies say about the length of match that they need.
struct LearningTime {
  struct Explorer {
    std::string entrant;
    /// The rounds for which it explores.
    std::uint64_t rounds = 0;
  };

  /// The length for a spec that gives none, and the first entrant that needs it. 0 where the
  /// usual default is enough, or no tournament takes the default.
  std::uint64_t rounds = 0;
  std::string needed_by;
  /// How many entrants are still exploring when their matches end, and the first few of them.
  std::uint64_t cut_short = 0;
  std::vector<Explorer> first_cut_short;
};

/// The files that `files:` enters. Each is given by its path, as `StrategyInfo::plugin` has it.
struct EntryFiles {
  /// The files that each pattern matches, by the pattern as it was typed.
  std::map<std::string, std::vector<std::string>> matches;
  /// Why a file cannot play, for those that are disqualified before any match.
  std::map<std::string, std::string> faults;
  /// The file of each entry, by its name. Resolving the spec fills this in. An entry with a fault
  /// is here, and not among the entrants.
  std::map<std::string, std::string> by_name;

  void serialize(auto& archive) { archive(matches, faults, by_name); }
};

/// All that a spec's meaning depends on, besides its text and the strategies on offer. A journal
/// keeps it, so that shards merge where neither the files nor the plugins are.
struct Inputs {
  /// The plugins that came with tourney, and the others that the spec names, as
  /// `StrategyInfo::plugin` has them.
  std::vector<std::string> bundled_plugins;
  std::vector<std::string> named_plugins;
  /// The bytes of each game file, by its path from the spec's folder.
  std::map<std::string, std::string> game_files;
  LearningTime learning;
  /// For a journal of format 2, whose spec must be read as that release did: only C and D name
  /// cooperation, names keep their Unicode form, and `payoffs` is never ambiguous.
  bool old_journal = false;
  /// What each policy file holds, by the path of its run's folder from the spec's.
  std::map<std::string, PolicyIndex> policy_files{};
  /// Reads and checks the policy file in a folder, or throws DamagedData. A journal needs none.
  PolicyIndex (*read_policies)(const std::string& folder) = nullptr;
  EntryFiles entries{};
};

}  // namespace tourney::host
