#pragma once

#include <string>
#include <string_view>

namespace tourney::host {

/// The text with `?` for each character that is unsafe on a terminal: control characters, those
/// that reverse the direction of writing, and bytes that are not UTF-8. Those in `kept` stay.
std::string printable(std::string_view text, std::string_view kept = "");

/// The same for a text that may have several lines, such as a traceback.
inline std::string printable_lines(std::string_view text) { return printable(text, "\n\t"); }

}  // namespace tourney::host
