#include "spec/yaml/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"

namespace tourney::host {

SpecError Field::error(std::string_view cause) const {
  return node_->location.error(name_.empty() ? cause : fmt::format("{}: {}", name_, cause));
}

void Field::expect(Node::Kind kind, std::string_view wanted) const {
  if (node_->kind == kind) return;
  const std::string found = is_scalar() ? shown(node_->text)
                            : is_list() ? "a list"
                            : is_map()  ? "a map"
                                        : "nothing";
  const bool run_together = is_scalar() && node_->text.find(':') != std::string::npos;
  throw node_->location.error(fmt::format("{} must be {}, not {}{}",
                                          name_.empty() ? "a spec" : name_, wanted, found,
                                          run_together ? "; put a space after each colon" : ""));
}

void Field::check_limit(double total, double limit, std::string_view what) const {
  if (total <= limit) return;
  throw error(fmt::format("this asks for {} {}, and the limit is {}", grouped(total), what,
                          grouped(limit)));
}

void Field::resolve_as(std::string text, ResolvedNode::Kind kind) const {
  if (resolved_ == nullptr) return;
  resolved_->kind = kind;
  resolved_->text = std::move(text);
  resolved_->scalar = node_.get();
}

const std::string& Field::text() const {
  expect(Node::Kind::scalar, "a single value");
  if (resolved_ != nullptr) resolve_as(node_->text);
  return node_->text;
}

const std::string& Field::label() const {
  const std::string& label = text();
  if (label.find_first_not_of(' ') == std::string::npos) throw error("a name cannot be empty");
  if (label.size() > limits::name_bytes) {
    throw error(fmt::format("{} is past the limit of {} bytes", shown(label), limits::name_bytes));
  }
  if (std::any_of(label.begin(), label.end(),
                  [](unsigned char c) { return c < ' ' || c == 127; })) {
    throw error(shown(label) + " holds a control character");
  }
  return label;
}

bool Field::flag() const {
  const std::string word = normalised(text());
  if (word != "true" && word != "false") {
    throw node_->location.error(
        fmt::format("{} must be true or false, not {}", name_, shown(text())));
  }
  resolve_as(word, ResolvedNode::Kind::literal);
  return word == "true";
}

template <class Parse>
auto Field::number(Parse parse) const {
  expect(Node::Kind::scalar, "a number");
  try {
    auto value = parse(name_, node_->text);
    if (resolved_ != nullptr) resolve_as(fmt::format("{}", value), ResolvedNode::Kind::literal);
    return value;
  } catch (const SpecError& cause) {
    throw node_->location.error(cause.what());
  }
}

double Field::real(double minimum, double maximum) const {
  return number([=](auto& name, auto& text) { return parse_real(name, text, minimum, maximum); });
}

std::uint64_t Field::whole(std::uint64_t minimum, std::uint64_t maximum) const {
  return number([=](auto& name, auto& text) { return parse_whole(name, text, minimum, maximum); });
}

std::int64_t Field::integer(std::int64_t minimum, std::int64_t maximum) const {
  return number(
      [=](auto& name, auto& text) { return parse_integer(name, text, minimum, maximum); });
}

std::string Field::big_integer() const {
  std::string digits = number(parse_big_integer);
  // Readers of JSON would round it as a number.
  if (resolved_ != nullptr) resolve_as(digits);
  return digits;
}

std::size_t Field::choice(const std::vector<std::string_view>& words) const {
  const std::string& typed = text();
  auto found = std::find(words.begin(), words.end(), typed);
  if (found == words.end()) {
    found = std::find_if(words.begin(), words.end(), [&](std::string_view word) {
      return normalised(word) == normalised(typed);
    });
  }
  if (found == words.end()) {
    throw error(fmt::format("{} is unknown{}", shown(typed), suggestion_or_choices(typed, words)));
  }
  resolve_as(std::string(*found));
  return found - words.begin();
}

void Field::resolve_parts(ResolvedNode::Kind kind, std::size_t count) const {
  if (resolved_ == nullptr) return;
  resolved_->kind = kind;
  resolved_->parts.resize(count);
}

Field Field::part(std::size_t index, NodePtr node, std::string_view key) const {
  ResolvedNode* resolved = resolved_ != nullptr ? &resolved_->parts.at(index) : nullptr;
  if (resolved != nullptr) resolved->key = key;
  const char* dot = name_.empty() || key.empty() ? "" : ".";
  return {std::move(node), (name_ + dot).append(key), resolved};
}

std::vector<Field> Field::items() const {
  if (!is_scalar()) expect(Node::Kind::list, "a list");
  const std::vector<NodePtr> nodes = one_or_many(node_);
  resolve_parts(ResolvedNode::Kind::list, nodes.size());
  std::vector<Field> items;
  items.reserve(nodes.size());
  for (const NodePtr& node : nodes) items.push_back(part(items.size(), node, ""));
  return items;
}

std::vector<std::pair<Field, Field>> Field::entries() const {
  expect(Node::Kind::map, "a map of keys to values");
  resolve_parts(ResolvedNode::Kind::map, node_->keys.size());
  std::vector<std::pair<Field, Field>> entries;
  for (std::size_t i = 0; i < node_->keys.size(); ++i) {
    entries.emplace_back(Field(node_->keys[i], name_),
                         part(i, node_->values[i], node_->keys[i]->text));
  }
  return entries;
}

Section::Section(Field field, std::vector<std::string_view> keys, std::string_view noun,
                 std::string_view advice)
    : field_(std::move(field)), keys_(std::move(keys)) {
  field_.expect(Node::Kind::map, "a map of keys to values");
  for (const NodePtr& key : field_.node()->keys) {
    if (std::find(keys_.begin(), keys_.end(), key->text) != keys_.end()) continue;
    throw field_.as(key).error(fmt::format("unknown {} {}{}", noun, shown(key->text),
                                           suggestion_or_choices(key->text, keys_, advice)));
  }
  field_.resolve_parts(ResolvedNode::Kind::map, keys_.size());
}

Field Section::get(std::string_view key, const NodePtr& fallback) const {
  const NodePtr given = field_.node()->find(key);
  const auto index = std::find(keys_.begin(), keys_.end(), key) - keys_.begin();
  Field value = field_.part(index, given ? given : fallback, key);
  if (value.resolved_ != nullptr) value.resolved_->is_default = !given;
  return value;
}

std::optional<Field> Section::find(std::string_view key) const {
  return field_.node()->find(key) ? std::optional(get(key, NodePtr())) : std::nullopt;
}

Field Section::required(std::string_view key) const {
  if (!field_.node()->find(key)) throw field_.error(fmt::format("'{}' is missing", key));
  return get(key, NodePtr());
}

Field Section::get(std::string_view key, std::string fallback) const {
  return get(key, Node::scalar(std::move(fallback), field_.node()->location));
}

Field Section::map(std::string_view key) const {
  return get(key, Node::empty_map(field_.node()->location));
}

Field Section::list(std::string_view key) const {
  return get(key, Node::list({}, field_.node()->location));
}

}  // namespace tourney::host
