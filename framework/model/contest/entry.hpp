#pragma once

#include <filesystem>
#include <string>

#include "model/entrant.hpp"
#include "model/text/names.hpp"

/// An entry is a file that `files:` enters. It plays one strategy, whatever that is called.
namespace tourney::host {

/// The id of an entry's strategy, such as `ann.py`. No other strategy can be mistaken for it.
inline std::string entry_id(const std::filesystem::path& file) {
  return valid_utf8(file.filename().native());
}

inline bool is_entry(const Entrant& entrant) {
  return entrant.strategy->id == entry_id(entrant.strategy->plugin);
}

}  // namespace tourney::host
