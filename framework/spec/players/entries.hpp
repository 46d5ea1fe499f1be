#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "spec/players/strategy_index.hpp"
#include "spec/yaml/key_override.hpp"

namespace tourney::host {

class EntryIndex;

inline constexpr std::array<std::string_view, 2> rotation_keys{"in_turn", "at_random"};

/// One entrant or family of `players`, before its parameters are read.
struct PlayerEntry {
  /// A map with `strategy` and `name`, and perhaps `plugin` and `params`.
  NodePtr node;
  std::string name;
  std::shared_ptr<const StrategyInfo> strategy;
  /// If two plugins offer its id, a notice of which one plays. See `Spec::name_clashes`.
  std::string clash{};
  /// If it is a rotation, its node has `name` and one of `rotation_keys`, and `strategy` is that of
  /// the first of these.
  std::vector<PlayerEntry> members{};
};

/// Where the strategies of a spec come from.
struct PlayerSources {
  StrategyIndex strategies;
  /// The spec's folder, which the paths in it start from.
  std::filesystem::path folder;
  /// These two are as in Inputs.
  std::vector<std::string> bundled_plugins;
  bool old_journal = false;
  EntryIndex* entries = nullptr;
};

/// The items of `players`, with each tag and pattern replaced by its members, and the settings
/// made.
std::vector<PlayerEntry> read_entries(const NodePtr& players,
                                      const std::vector<KeyOverride>& settings,
                                      const PlayerSources& sources);

}  // namespace tourney::host
