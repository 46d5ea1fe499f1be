// The list under `players`, up to the point where each item has its strategy.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spec/input_files.hpp"
#include "spec/players/entry_files.hpp"
#include "spec/players/strategy_index.hpp"

namespace tourney::host {

/// The keys of an item that names a strategy, in the order of the resolved spec.
inline constexpr std::array<std::string_view, 8> player_keys{
    "strategy", "name", "plugin", "params", "from", "learning", "noise", "perception_noise"};
inline constexpr std::array<std::string_view, 2> rotation_keys{"in_turn", "at_random"};

Section player_section(const Field& item);
Section rotation_section(const Field& item);

/// One entrant or family of `players`, before its parameters are read.
struct ListedPlayer {
  /// A map with `name`, and with `strategy`, `command` or one of `rotation_keys`.
  NodePtr node;
  std::string name;
  /// A rotation has that of its first member.
  std::shared_ptr<const StrategyInfo> strategy;
  /// If two plugins offer its id, a notice of which one plays. See `Spec::name_clashes`.
  std::string clash{};
  /// Empty unless it is a rotation.
  std::vector<ListedPlayer> members{};
};

/// Where the strategies of a spec come from.
struct PlayerSources {
  PlayerSources(Catalogue catalogue, InputFiles input_files)
      : files(std::move(input_files)),
        entries(files.inputs().entries, catalogue),
        strategies(catalogue, files.inputs().named_plugins) {}

  InputFiles files;
  EntryIndex entries;
  StrategyIndex strategies;
};

/// An item that is no tag or pattern. `strategy` is null unless the caller has already picked it.
ListedPlayer listed_player(const NodePtr& node, const PlayerSources& sources,
                           std::shared_ptr<const StrategyInfo> strategy = nullptr);

/// The items of `players`, with each tag and pattern replaced by its members.
std::vector<ListedPlayer> list_players(const NodePtr& players, const PlayerSources& sources);

}  // namespace tourney::host
