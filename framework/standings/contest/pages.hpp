#pragma once

#include <string>
#include <vector>

#include "standings/contest/contest.hpp"

namespace tourney::host {

/// The HTML of a contest's pages. Each is whole in itself, and has no script, no absolute path, and
/// no other entry's output or traceback.
class ContestPages {
 public:
  /// Both arguments must outlive it.
  ContestPages(const Spec& spec, const Contest& contest);

  [[nodiscard]] std::string page(const EntryReport& entry) const;
  /// For the organiser. `files` are the names of the entries' pages.
  [[nodiscard]] std::string index(const std::vector<std::string>& files) const;

 private:
  [[nodiscard]] std::string document(const std::string& title, const std::string& body) const;
  [[nodiscard]] std::string result_section(const EntryReport& entry,
                                           const EntryResult& result) const;
  [[nodiscard]] std::string opponent_name(const OpponentScore& score) const;
  [[nodiscard]] std::string opponent_table(const char* title,
                                           const std::vector<OpponentScore>& scores) const;
  [[nodiscard]] std::string match_section(const EntryReport& entry,
                                          const EntryResult& result) const;

  const Spec& spec_;
  const Contest& contest_;
  std::string conditions_;
};

}  // namespace tourney::host
