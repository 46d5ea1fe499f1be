#include "spec/players/player_settings.hpp"

#include <algorithm>
#include <map>

#include "spec/parameter.hpp"
#include "spec/players/entrant_index.hpp"

namespace tourney::host {
namespace {

bool has(const auto& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// The players that the name in a key means. Names may hold dots, so the longest that fits is
/// taken, and `path` is left with what follows it.
std::vector<ListedPlayer*> players_meant(const KeyOverride& setting, std::vector<std::string>& path,
                                         std::vector<ListedPlayer>& players) {
  for (std::size_t end = path.size() - 1; end > 1; --end) {
    std::string name = path[1];
    for (std::size_t i = 2; i < end; ++i) name += "." + path[i];
    std::map<Fit, std::vector<ListedPlayer*>> by_fit;
    for (ListedPlayer& player : players) {
      const Fit own = fit(name, player.name, *player.strategy);
      // A rotation has no parameters or noise for a tag to set.
      if (own != Fit::tag || player.members.empty()) by_fit[own].push_back(&player);
    }
    if (by_fit.empty() || by_fit.rbegin()->first == Fit::none) continue;
    path.erase(path.begin(), path.begin() + end);
    return by_fit.rbegin()->second;
  }
  const Field key(setting.value, setting.key);
  if (path.size() < 3) throw key.error("write the key as players.NAME.PARAMETER");
  if (path[1].find('[') != std::string::npos) {
    throw key.error("a family's members are set together, by the family's name");
  }
  std::vector<std::string_view> known;
  known.reserve(players.size());
  for (const ListedPlayer& player : players) known.emplace_back(player.name);
  throw key.error(unknown_player(path[1], known));
}

}  // namespace

void apply_player_setting(const KeyOverride& setting, std::vector<ListedPlayer>& players,
                          const PlayerSources& sources) {
  std::vector<std::string> path = setting.path();
  std::vector<ListedPlayer*> meant = players_meant(setting, path, players);
  const std::string key = path.front();
  const auto lacks = [&](const ListedPlayer* player) {
    return !player->members.empty() || !has(names_of(player->strategy->parameters), key);
  };
  // Of a tag's members, those that have the parameter take it. If none has, `read_players` refuses.
  const bool none_has = std::all_of(meant.begin(), meant.end(), lacks);
  if (!none_has) std::erase_if(meant, lacks);
  const bool item_key = has(player_keys, key) || has(rotation_keys, key) || key == "command";
  if (!none_has || !item_key) path.insert(path.begin(), "params");
  const bool same_strategy = path.front() != "strategy" && path.front() != "plugin";
  for (ListedPlayer* player : meant) {
    if (!player->members.empty() && path.front() == "params") {
      throw Field(setting.value, setting.key)
          .error(
              "a player with `in_turn` or `at_random` has no parameters of its own; give them to "
              "its members, in that list");
    }
    // `from: FOLDER` is short for a map, which a longer key reaches into.
    if (const NodePtr from = player->node->find("from"); from && path.front() == "from") {
      player->node = player->node->with("from", long_form(from, "run"));
    }
    *player = listed_player(setting.put(player->node, path), sources,
                            same_strategy ? player->strategy : nullptr);
  }
}

}  // namespace tourney::host
