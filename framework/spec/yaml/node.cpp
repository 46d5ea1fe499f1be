#include "spec/yaml/node.hpp"

#include <algorithm>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

std::ptrdiff_t position(const std::vector<NodePtr>& keys, std::string_view key) {
  return std::find_if(keys.begin(), keys.end(), [&](const NodePtr& k) { return k->text == key; }) -
         keys.begin();
}

}  // namespace

std::string SpecLocation::text() const {
  return line > 0 ? *source + ":" + std::to_string(line) : *source;
}

SpecError SpecLocation::error(std::string_view cause) const {
  return SpecError(text().append(": ").append(cause));
}

NodePtr Node::scalar(std::string text, SpecLocation location) {
  return std::make_shared<Node>(
      Node{.kind = Kind::scalar, .location = std::move(location), .text = std::move(text)});
}

NodePtr Node::list(std::vector<NodePtr> items, SpecLocation location) {
  return std::make_shared<Node>(
      Node{.kind = Kind::list, .location = std::move(location), .values = std::move(items)});
}

NodePtr Node::empty_map(SpecLocation location) {
  return std::make_shared<Node>(Node{.kind = Kind::map, .location = std::move(location)});
}

NodePtr Node::find(std::string_view key) const {
  const auto at = position(keys, key);
  return at < std::ssize(keys) ? values[at] : nullptr;
}

NodePtr Node::with(std::string_view key, NodePtr value) const {
  auto copy = std::make_shared<Node>(*this);
  const auto at = position(keys, key);
  if (at < std::ssize(keys) && value) {
    copy->values[at] = std::move(value);
  } else if (at < std::ssize(keys)) {
    copy->keys.erase(copy->keys.begin() + at);
    copy->values.erase(copy->values.begin() + at);
  } else if (value) {
    copy->keys.push_back(scalar(std::string(key), value->location));
    copy->values.push_back(std::move(value));
  }
  return copy;
}

std::size_t Node::expanded_size() const {
  std::size_t total = text.size() + 2;
  for (const NodePtr& key : keys) total += key->expanded_size();
  for (const NodePtr& value : values) total += value->expanded_size();
  return total;
}

void Node::require_utf8() const {
  if (valid_utf8(text) != text)
    throw location.error(shown(text) + " is not UTF-8; save the file as UTF-8");
}

std::vector<NodePtr> one_or_many(const NodePtr& node) {
  if (!node) return {};
  return node->kind == Node::Kind::list ? node->values : std::vector{node};
}

NodePtr long_form(const NodePtr& node, std::string_view key) {
  return node->kind == Node::Kind::map ? node : Node::empty_map(node->location)->with(key, node);
}

}  // namespace tourney::host
