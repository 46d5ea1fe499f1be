#pragma once

#include <filesystem>
#include <string>

#include "model/entrant.hpp"
#include "model/text/names.hpp"

/// An entry is a file that `files:` enters. It plays one strategy, whatever that is called.
namespace tourney::host {

/// The id of an entry's strategy, such as `ann.py`.
inline std::string entry_id(const std::filesystem::path& file) {
  return valid_utf8(file.filename().native());
}

/// A provided strategy, such as `axelrod:Grudger`, is also named as its plugin, but has no file.
inline bool is_entry(const Entrant& entrant) {
  const std::filesystem::path& plugin = entrant.strategy->plugin;
  return plugin.is_absolute() && entrant.strategy->id == entry_id(plugin);
}

}  // namespace tourney::host
