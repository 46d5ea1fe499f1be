#include "model/contest/fault_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

/// The parts of a cause. The last two are empty without a traceback.
struct Parts {
  std::string first_line;
  /// The number of the line, in the file that the traceback starts in, that was last reached.
  std::string line;
  /// Such as "NameError: name 'x' is not defined".
  std::string exception;
};

Parts parts_of(std::string_view cause) {
  constexpr std::string_view frame = "  File \"";
  constexpr std::string_view line_mark = "\", line ";
  Parts parts;
  std::istringstream lines{std::string(cause)};
  std::getline(lines, parts.first_line);
  if (!parts.first_line.ends_with("an exception") && !parts.first_line.ends_with("cannot load it"))
    return parts;
  std::string own_file;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t mark = line.find(line_mark);
    if (line.starts_with("Traceback (")) {
      parts.exception.clear();
    } else if (line.starts_with(frame) && mark != std::string::npos) {
      parts.exception.clear();
      if (own_file.empty()) own_file = line.substr(0, mark);
      const std::string rest = line.substr(mark + line_mark.size());
      if (line.substr(0, mark) == own_file) parts.line = rest.substr(0, rest.find(','));
    } else if (parts.exception.empty() && !line.starts_with(' ')) {
      parts.exception = line;
    }
  }
  return parts;
}

bool may_precede_path(char c) {
  return std::isspace(static_cast<unsigned char>(c)) != 0 ||
         std::string_view("\"'`([{<=,:;").find(c) != std::string_view::npos;
}

/// The end of the path that starts there. One in quotes may hold spaces. So may any other, if a
/// later word has a slash inside it.
std::size_t path_end(std::string_view text, std::size_t start) {
  constexpr std::string_view stops = " \t\n\"'`)]}>,;";
  const std::size_t line_end = std::min(text.find('\n', start), text.size());
  if (const char quote = start > 0 ? text[start - 1] : ' '; quote == '"' || quote == '\'') {
    if (const std::size_t end = text.find(quote, start); end < line_end) return end;
  }
  std::size_t end = std::min(text.find_first_of(stops, start), line_end);
  while (end + 1 < line_end && text[end] == ' ' && text[end + 1] != '/') {
    const std::size_t next = std::min(text.find_first_of(stops, end + 1), line_end);
    if (text.find('/', end) >= next) break;
    end = next;
  }
  return end;
}

}  // namespace

std::string bounded_cause(std::string_view cause) {
  constexpr std::size_t half = 6000;
  if (cause.size() <= 2 * half) return std::string(cause);
  return fmt::format("{}\n  [{} bytes left out]\n  {}", valid_utf8(cause.substr(0, half)),
                     cause.size() - 2 * half, valid_utf8(cause.substr(cause.size() - half)));
}

std::string cause_in_brief(std::string_view cause) {
  const auto [first_line, line, exception] = parts_of(cause);
  return shortened(first_line, 300) + (line.empty() ? "" : " at line " + shortened(line, 10)) +
         (exception.empty() ? "" : ": " + shortened(exception, 200));
}

std::string public_cause(std::string_view cause) {
  const auto [first_line, line, exception] = parts_of(cause);
  const std::string type = shortened(exception.substr(0, exception.find_first_of(": ")), 60);
  return shortened(without_folders(first_line), 300) + (type.empty() ? "" : " (" + type + ")");
}

std::string without_folders(std::string_view text) {
  std::string kept;
  for (std::size_t at = 0; at < text.size();) {
    const bool starts = text[at] == '/' && (at == 0 || may_precede_path(text[at - 1])) &&
                        at + 1 < text.size() && text[at + 1] != '/' && text[at + 1] != ' ';
    const std::size_t end = starts ? path_end(text, at) : at + 1;
    const std::string_view part = text.substr(at, end - at);
    const std::size_t last_slash = starts ? part.rfind('/') : 0;
    kept += last_slash > 0 ? part.substr(last_slash + 1) : part;
    at = end;
  }
  return kept;
}

}  // namespace tourney::host
