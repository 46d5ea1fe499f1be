#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

/// A JSON string that can stand inside a script element, whatever the text holds.
std::string json_string(std::string_view text);

/// A JSON array of values that are already JSON.
std::string json_array(const std::vector<std::string>& values);

}  // namespace tourney::host
