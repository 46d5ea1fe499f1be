#include "spec/yaml/resolved_node.hpp"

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
std::string written(const ResolvedNode& resolved, Quote quote) {
  using Kind = ResolvedNode::Kind;
  if (resolved.kind == Kind::literal) return resolved.text;
  if (resolved.kind == Kind::text) return quote(resolved.text);
  const bool map = resolved.kind == Kind::map;
  std::vector<std::string> items;
  for (const ResolvedNode& part : resolved.parts) {
    if (part.kind == Kind::unread) continue;
    items.push_back((map ? quote(part.key) + ": " : "") + written(part, quote));
  }
  return fmt::format("{}{}{}", map ? '{' : '[', fmt::join(items, ", "), map ? '}' : ']');
}

}  // namespace

void ResolvedNode::keep_defaults_shared_with(const ResolvedNode& other) {
  if (is_default && parts.empty() && (kind != other.kind || text != other.text)) {
    kind = Kind::unread;
  }
  // Players that the sweep leaves alone are read only once.
  if (other.kind == Kind::unread) return;
  const ResolvedNode missing;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool matched = i < other.parts.size() && other.parts[i].key == parts[i].key;
    parts[i].keep_defaults_shared_with(matched ? other.parts[i] : missing);
  }
}

void Spellings::add(const ResolvedNode& resolved) {
  if (resolved.scalar != nullptr) scalars_.emplace(resolved.scalar, &resolved);
  for (const ResolvedNode& part : resolved.parts) add(part);
}

ResolvedNode Spellings::respell(const Node& node) const {
  using Kind = ResolvedNode::Kind;
  if (node.kind != Node::Kind::list && node.kind != Node::Kind::map) {
    return has(node) ? *scalars_.at(&node) : ResolvedNode{.kind = Kind::text, .text = node.text};
  }
  ResolvedNode whole{.kind = node.kind == Node::Kind::map ? Kind::map : Kind::list};
  for (std::size_t i = 0; i < node.values.size(); ++i) {
    whole.parts.push_back(respell(*node.values[i]));
    if (whole.kind == Kind::map) whole.parts.back().key = node.keys[i]->text;
  }
  return whole;
}

std::string ResolvedNode::json() const { return written(*this, always_quoted); }

std::string ResolvedNode::yaml_line() const {
  return kind == Kind::text ? text : written(*this, quoted_unless_word);
}

}  // namespace tourney::host
