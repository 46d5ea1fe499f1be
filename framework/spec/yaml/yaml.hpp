#pragma once

#include <string>

#include "spec/yaml/node.hpp"

namespace tourney::host {

/// The one document in `bytes`, within the limits on size and nesting. It refuses what yaml-cpp
/// would pass in silence. `start` is line 1 of a file, or a flag.
NodePtr parse_yaml(const std::string& bytes, const SpecLocation& start);

/// The comment that opens a UTF-8 file, without its marks.
std::string opening_comment(std::string_view bytes);

}  // namespace tourney::host
