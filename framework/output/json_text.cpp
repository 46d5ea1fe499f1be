#include "output/json_text.hpp"

#include <fmt/format.h>

namespace tourney::host {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const unsigned char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    if (c < ' ' || c == '<') {
      json += fmt::format("\\u{:04x}", c);
    } else {
      json += static_cast<char>(c);
    }
  }
  return json += '"';
}

std::string json_array(const std::vector<std::string>& values) {
  std::string json = "[";
  for (const std::string& value : values) (json += json.size() > 1 ? "," : "") += value;
  return json += ']';
}

}  // namespace tourney::host
