#include "model/text/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cstdlib>
#include <memory>
#include <numeric>

namespace tourney::host {
namespace {

constexpr std::size_t longest_shown = 60;

/// Edit distance, with a swap of neighbours as one edit. `typed` is at most `longest_shown` long.
std::size_t distance(std::string_view typed, std::string_view known) {
  std::array<std::array<std::size_t, longest_shown + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= known.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= typed.size(); ++j) {
      const std::size_t change = known[i - 1] == typed[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && known[i - 1] == typed[j - 2] && known[i - 2] == typed[j - 1]) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
    }
  }
  return rows[known.size() % 3][typed.size()];
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
}

std::string shortened(std::string_view text, std::size_t most) {
  return text.size() <= most ? std::string(text) : valid_utf8(text.substr(0, most)) + "...";
}

std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view space = " \t\n\v\f\r";
  std::vector<std::string> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(space, at)) < text.size();) {
    at += words.emplace_back(text.substr(at, text.find_first_of(space, at) - at)).size();
  }
  return words;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string& word : words_of(text)) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

std::string composed(std::string_view name) {
  if (std::all_of(name.begin(), name.end(), [](unsigned char c) { return c < 128; })) {
    return std::string(name);
  }
  utf8proc_uint8_t* bytes = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::string(name) : std::string(bytes, bytes + size);
}

std::string normalised(std::string_view name) {
  std::string plain;
  for (const char c : composed(name)) {
    if (c == ' ' || c == '-' || c == '_') continue;
    plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return plain;
}

std::string shown(std::string_view text) {
  const std::string escaped = fmt::format("{:?}", text.substr(0, longest_shown));
  return fmt::format("'{}{}'", escaped.substr(1, escaped.size() - 2),
                     text.size() > longest_shown ? "..." : "");
}

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  const std::string plain = normalised(typed);
  if (plain.size() > longest_shown) return "";
  const std::size_t near = (plain.size() + 1) / 3;
  std::size_t least = near + 2;
  std::string_view nearest;
  for (const std::string_view candidate : known) {
    if (candidate.size() > 2 * longest_shown) continue;
    const std::string other = normalised(candidate);
    std::size_t edits = distance(plain, other);
    // A name that was cut short, or run on, is offered only if nothing is nearer.
    if (edits > near) {
      const bool related = std::min(plain.size(), other.size()) > 2 &&
                           (other.starts_with(plain) || plain.starts_with(other));
      edits = related ? near + 1 : least;
    }
    if (edits < least) {
      least = edits;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", shown(nearest));
}

std::string suggestion_or_choices(std::string_view typed,
                                  const std::vector<std::string_view>& known,
                                  std::string_view advice) {
  if (std::string near = suggestion(typed, known); !near.empty()) return near;
  if (known.empty()) return "; there are none";
  if (known.size() == 1) return fmt::format("; the only one is {}{}", known.front(), advice);
  return fmt::format("; the choices are {} and {}{}",
                     fmt::join(known.begin(), known.end() - 1, ", "), known.back(), advice);
}

}  // namespace tourney::host
