#include "spec/yaml/reading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tourney::host {
namespace {

using Quote = std::string (*)(const std::string&);

std::string always_quoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string quoted_unless_word(const std::string& text) {
  const bool word = !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_';
  });
  return word ? text : always_quoted(text);
}

// nlohmann::json does the escaping. It cannot do the layout: journals hash these exact bytes, with
// a space after each comma and colon and with numbers in fmt's spelling.
std::string written(const Reading& reading, Quote quote) {
  using Kind = Reading::Kind;
  if (reading.kind == Kind::literal) return reading.text;
  if (reading.kind == Kind::text) return quote(reading.text);
  const bool map = reading.kind == Kind::map;
  std::vector<std::string> items;
  for (const Reading& part : reading.parts) {
    if (part.kind == Kind::unread) continue;
    items.push_back((map ? quote(part.key) + ": " : "") + written(part, quote));
  }
  return fmt::format("{}{}{}", map ? '{' : '[', fmt::join(items, ", "), map ? '}' : ']');
}

}  // namespace

void Reading::keep_defaults_shared_with(const Reading& other) {
  if (is_default && parts.empty() && (kind != other.kind || text != other.text)) {
    kind = Kind::unread;
  }
  // Players that the sweep leaves alone are read only once.
  if (other.kind == Kind::unread) return;
  const Reading missing;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool matched = i < other.parts.size() && other.parts[i].key == parts[i].key;
    parts[i].keep_defaults_shared_with(matched ? other.parts[i] : missing);
  }
}

void Spellings::add(const Reading& reading) {
  if (reading.scalar != nullptr) scalars_.emplace(reading.scalar, &reading);
  for (const Reading& part : reading.parts) add(part);
}

Reading Spellings::respell(const Node& node) const {
  using Kind = Reading::Kind;
  if (node.kind != Node::Kind::list && node.kind != Node::Kind::map) {
    return has(node) ? *scalars_.at(&node) : Reading{.kind = Kind::text, .text = node.text};
  }
  Reading whole{.kind = node.kind == Node::Kind::map ? Kind::map : Kind::list};
  for (std::size_t i = 0; i < node.values.size(); ++i) {
    whole.parts.push_back(respell(*node.values[i]));
    if (whole.kind == Kind::map) whole.parts.back().key = node.keys[i]->text;
  }
  return whole;
}

std::string Reading::json() const { return written(*this, always_quoted); }

std::string Reading::brief() const {
  return kind == Kind::text ? text : written(*this, quoted_unless_word);
}

}  // namespace tourney::host
