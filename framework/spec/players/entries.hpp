#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "spec/players/strategy_index.hpp"
#include "spec/yaml/setting.hpp"

namespace tourney::spec {

/// One entrant or family of `players`, before its parameters are read.
struct Entry {
  /// A map with `strategy` and `name`, and perhaps `plugin` and `params`.
  NodePtr node;
  std::string name;
  std::shared_ptr<const StrategyInfo> strategy;
  /// For the heading, if two plugins offer its name: which of them it comes from.
  std::string clash{};
};

/// Where the strategies of a spec come from.
struct Sources {
  StrategyIndex strategies;
  /// The spec's folder, which the paths in it start from.
  std::filesystem::path folder;
  /// These two are as in Inputs.
  std::vector<std::string> bundled_plugins;
  bool old_journal = false;
};

/// The items of `players`, with each tag replaced by its strategies and the settings made.
std::vector<Entry> read_entries(const NodePtr& players, const std::vector<Setting>& settings,
                                const Sources& sources);

}  // namespace tourney::spec
