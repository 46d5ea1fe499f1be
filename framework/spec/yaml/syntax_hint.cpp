#include "spec/yaml/syntax_hint.hpp"

#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <sstream>
#include <string_view>
#include <vector>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

/// Follows quotes and brackets through a line. `brackets` holds the line of each that is open.
/// Returns whether the line leaves a quote open.
bool follow(std::string_view text, int line, std::vector<int>& brackets) {
  char quote = 0;
  char last = ',';  // The last character other than a space: a value may start after it.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if ((quote == '"' && c == '\\') || (quote == '\'' && text.substr(at, 2) == "''")) {
        ++at;
      } else if (c == quote) {
        quote = 0;
      }
    } else if (c == '#' && (at == 0 || text[at - 1] == ' ')) {
      break;
    } else if (c == '"' || c == '\'') {
      if (std::string_view(",:-[{").find(last) != std::string_view::npos) quote = c;
    } else if (c == '[' || c == '{') {
      brackets.push_back(line);
    } else if ((c == ']' || c == '}') && !brackets.empty()) {
      brackets.pop_back();
    }
    if (c != ' ') last = c;
  }
  return quote != 0;
}

std::string reworded(const std::string& message) {
  namespace yaml = YAML::ErrorMsg;
  if (message.starts_with(yaml::UNKNOWN_ANCHOR)) {
    return "this alias has no anchor; put a text that starts with * in quotes";
  }
  if (message == yaml::MAP_VALUE || message == yaml::END_OF_MAP || message == yaml::END_OF_SEQ ||
      message == yaml::BLOCK_ENTRY) {
    return "this is not valid YAML; check the indent and the colons of this line and the one "
           "above, and that each colon has a space after it";
  }
  return "this is not valid YAML: " + shown(message);
}

}  // namespace

SyntaxHint explain_syntax_error(const std::string& bytes, int line, const std::string& message) {
  std::istringstream stream(bytes);
  std::vector<int> brackets;
  int number = 0;
  for (std::string text; std::getline(stream, text);) {
    // The marks that matter are ASCII, which is all that this leaves of UTF-16.
    std::erase(text, '\0');
    if (++number > line && brackets.empty()) break;
    const std::size_t start = text.find_first_not_of(" \t\r-");
    if (start == std::string::npos) continue;
    if (brackets.empty() && text[start] != '#' && text.find('\t') < start) {
      return {number, "this line is indented with a tab; YAML needs spaces"};
    }
    if (text.starts_with("```")) return {number, "remove this fence, which is Markdown"};
    if (text.compare(start, 2, "//") == 0) return {number, "a comment starts with #, not //"};
    if (text.find("\xC2\xA0") < text.find_first_of("\"'#")) {
      return {number, "this line has a no-break space where YAML needs a plain one"};
    }
    if (follow(text, number, brackets)) return {number, "a quote on this line is not closed"};
  }
  if (!brackets.empty()) return {brackets.back(), "a bracket on this line is not closed"};
  return {std::max(std::min(line, number), 1), reworded(message)};
}

}  // namespace tourney::host
