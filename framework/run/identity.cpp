#include "run/identity.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "os/files.hpp"
#include "plugin/plugins.hpp"
#include "version.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// Visits a list of entrants once, however many tournaments share it.
void each_player_in(const Spec& spec, const auto& visit) {
  std::set<const void*> lists;
  for (const Tournament& tournament : spec.tournaments) {
    if (lists.insert(tournament.entrants.get()).second) each_player(*tournament.entrants, visit);
  }
}

}  // namespace

Identity Identity::of(const Spec& spec) {
  std::string builds;
  for (const auto& strategy : strategies_in(spec)) builds += strategy->id + strategy->plugin_hash;
  std::set<std::string> files;
  for (const auto& [name, hash] : parameter_files(spec)) files.insert(name + hash);
  for (const std::string& file : files) builds += file;
  std::string text = spec.resolved;
  for (const auto& file : spec.inputs.game_files) text += hash_of(file.second);
  for (const auto& file : spec.inputs.policy_files) text += std::to_string(file.second.checksum);
  // A journal of format 2 has the same text for such a game, and counts its outcomes otherwise.
  if (std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                  [](const Tournament& t) { return t.rules.game.cooperation_in_words; })) {
    text += "cooperation in words";
  }
  return {tourney::version, hash_of(text), hash_of(builds)};
}

std::string Identity::difference_from(const Identity& other) const {
  if (version != other.version) return "a different version of tourney";
  if (spec != other.spec) return "a different spec";
  return plugins != other.plugins ? "different plugin builds" : "";
}

Catalogue strategies_in(const Spec& spec) {
  Catalogue used;
  std::set<const StrategyInfo*> seen;
  each_player_in(spec, [&](const Entrant& entrant) {
    if (seen.insert(entrant.strategy.get()).second) used.push_back(entrant.strategy);
  });
  return used;
}

std::set<std::pair<std::string, std::string>> parameter_files(const Spec& spec) {
  std::set<std::pair<std::string, fs::path>> named;
  each_player_in(spec, [&](const Entrant& entrant) {
    const fs::path& plugin = entrant.strategy->plugin;
    if (!plugin.native().ends_with(".py")) return;
    for (const Value& value : entrant.parameters) {
      if (!value.text.empty()) named.emplace(value.text, plugin.parent_path());
    }
  });
  std::set<std::pair<std::string, std::string>> files;
  for (const auto& [text, folder] : named) {
    for (const fs::path& path : {fs::path(text), folder / text}) {
      std::error_code absent;
      if (!fs::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) continue;
      files.emplace(text, hash_of(read_file(path)));
    }
  }
  return files;
}

}  // namespace tourney::host
