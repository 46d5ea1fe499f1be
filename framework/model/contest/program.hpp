#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

/// What a `command:` entrant runs.
struct Program {
  /// What the id of its strategy, which is also the name of its source, starts with.
  static constexpr std::string_view prefix = "command:";

  std::string id;
  std::vector<std::string> words;
  /// Where it runs.
  std::filesystem::path folder;
  /// The files that it reads, besides those that its words name.
  std::vector<std::filesystem::path> data;
  /// "file:line" of its item in `players`, for messages.
  std::string origin;
};

}  // namespace tourney::host
