#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "plugin/meter/shared_logs.hpp"
#include "plugin/plugins.hpp"
#include "run/results.hpp"

/// A contest is a spec with `files:`, and each of those files is an entry.
namespace tourney::host {

[[nodiscard]] inline bool is_contest(const Spec& spec) {
  return !spec.inputs.entries.matches.empty();
}

/// The entries that were disqualified before any match, by name. They have no opponent, and round
/// 0.
std::vector<Disqualification> disqualified_before_play(const Spec& spec);
/// Those, and then the entrants that were disqualified in play.
std::vector<Disqualification> disqualifications(const Spec& spec, const Results& results);

/// From the working folder, if that is shorter.
std::string short_path(const std::string& file);
/// A heading and a line for each file with a fault, up to a limit. Empty if there are none.
std::string faulty_files_text(const EntryFiles& entries);

/// Such as "1.25 ms". Empty if it has made no move.
std::string time_a_move(const EntryLog& log);

/// The logs of a contest's entries.
struct EntryRecords {
  /// By `StrategyInfo::plugin`.
  std::map<std::string, EntryLog> logs;

  /// What the workers of these plugins have recorded so far.
  static EntryRecords of(const Plugins& plugins);
  void append(const EntryRecords& later);
  void serialize(auto& archive) { archive(logs); }
};

}  // namespace tourney::host
