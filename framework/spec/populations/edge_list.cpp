#include "spec/populations/edge_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "model/text/names.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

using Words = std::vector<std::string_view>;

/// The words before any comment. NetworkX ends an edge that has no attributes with {}.
Words columns_of(std::string_view line) {
  constexpr std::string_view separators = " \t,;\"";
  line = line.substr(0, line.find_first_of("#%"));
  Words words;
  for (std::size_t at = 0; (at = line.find_first_not_of(separators, at)) < line.size();) {
    words.push_back(line.substr(at, line.find_first_of(separators, at) - at));
    at += words.back().size();
  }
  if (words.size() == 3 && words.back() == "{}") words.pop_back();
  return words;
}

std::array<std::uint64_t, 2> read_edge(const Words& words, const SpecLocation& line) {
  if (words.size() != 2) {
    throw line.error(words.size() < 2 ? "an edge is two places, and this line has one"
                                      : "an edge is two places, with no weight or other column");
  }
  std::array<std::uint64_t, 2> ends{};
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const auto place = plain_number<std::uint64_t>(words[i]);
    if (!place) throw line.error(shown(words[i]) + " is no place: places are whole numbers");
    ends.at(i) = *place;
  }
  if (ends[0] == ends[1]) throw line.error(fmt::format("place {} is joined to itself", ends[0]));
  return ends;
}

bool is_header(const Words& words) {
  const auto starts_with_letter = [](std::string_view word) {
    return std::isalpha(static_cast<unsigned char>(word.front())) != 0;
  };
  return std::all_of(words.begin(), words.end(), starts_with_letter);
}

}  // namespace

EdgeList parse_edge_list(std::string_view bytes, SpecLocation line) {
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::vector<std::uint64_t> ends;
  for (bool first = true; !bytes.empty(); ++line.line) {
    const std::string_view text = bytes.substr(0, bytes.find_first_of("\r\n"));
    bytes.remove_prefix(text.size());
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, bytes.size()));
    const Words words = columns_of(text);
    if (words.empty() || (std::exchange(first, false) && is_header(words))) continue;
    for (const std::uint64_t end : read_edge(words, line)) ends.push_back(end);
  }

  std::vector<std::uint64_t> labels = ends;
  std::sort(labels.begin(), labels.end());
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
  EdgeList list{labels.size(), std::vector<GraphEdge>(ends.size() / 2)};
  for (std::size_t i = 0; i < ends.size(); ++i) {
    list.edges[i / 2].at(i % 2) =
        std::lower_bound(labels.begin(), labels.end(), ends[i]) - labels.begin();
  }
  return list;
}

}  // namespace tourney::host
