#include "spec/yaml/reading.hpp"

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

// Numbers are written as they were read, since a JSON library would round the long ones.
void write(const Reading& reading, Quote quote, std::string& out) {
  using Kind = Reading::Kind;
  if (reading.kind == Kind::literal || reading.kind == Kind::text) {
    out += reading.kind == Kind::text ? quote(reading.text) : reading.text;
    return;
  }
  const bool map = reading.kind == Kind::map;
  out += map ? '{' : '[';
  const char* separator = "";
  for (const Reading& part : reading.parts) {
    if (part.kind == Kind::unread) continue;
    out += separator;
    if (map) out += quote(part.key) + ": ";
    write(part, quote, out);
    separator = ", ";
  }
  out += map ? '}' : ']';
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

std::string Reading::json() const {
  std::string out;
  write(*this, always_quoted, out);
  return out;
}

std::string Reading::brief() const {
  if (kind == Kind::text) return text;
  std::string out;
  write(*this, quoted_unless_word, out);
  return out;
}

}  // namespace tourney::host
