#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spec/yaml/node.hpp"
#include "spec/yaml/resolved_node.hpp"

namespace tourney::host {

/// A value of the spec, to be read as the schema says. Each way of reading it throws SpecError with
/// the line and the cause, or else writes the value to its node of the resolved spec.
class Field {
 public:
  /// `name` is what messages call it. With a null `resolved`, it is left out of the resolved spec.
  Field(NodePtr node, std::string name, ResolvedNode* resolved = nullptr)
      : node_(std::move(node)), name_(std::move(name)), resolved_(resolved) {}

  [[nodiscard]] const NodePtr& node() const { return node_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_scalar() const { return node_->kind == Node::Kind::scalar; }
  [[nodiscard]] bool is_list() const { return node_->kind == Node::Kind::list; }
  [[nodiscard]] bool is_map() const { return node_->kind == Node::Kind::map; }
  /// "file:line: name: cause"
  [[nodiscard]] SpecError error(std::string_view cause) const;

  /// This field with another node, or with another name.
  [[nodiscard]] Field as(NodePtr node) const { return {std::move(node), name_, resolved_}; }
  [[nodiscard]] Field named(std::string name) const { return {node_, std::move(name), resolved_}; }

  [[nodiscard]] const std::string& text() const;
  /// A text that can name a player or an action: one short line.
  [[nodiscard]] const std::string& label() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double real(double minimum, double maximum) const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t minimum, std::uint64_t maximum) const;
  [[nodiscard]] std::int64_t integer(std::int64_t minimum, std::int64_t maximum) const;
  [[nodiscard]] std::string big_integer() const;
  /// Its index among the words, whatever its case and separators.
  [[nodiscard]] std::size_t choice(const std::vector<std::string_view>& words) const;
  /// Throws if it asks for `total` of `what`, and that is more than the limit.
  void check_limit(double total, double limit, std::string_view what) const;
  /// Gives the resolved spec this spelling in place of the typed one.
  void resolve_as(std::string text, ResolvedNode::Kind kind = ResolvedNode::Kind::text) const;

  /// A list's items. A scalar counts as a list of one.
  [[nodiscard]] std::vector<Field> items() const;
  /// A map whose keys the user chooses, in the order typed.
  [[nodiscard]] std::vector<std::pair<Field, Field>> entries() const;

 private:
  friend class Section;
  template <class Parse>
  auto number(Parse parse) const;
  void expect(Node::Kind kind, std::string_view wanted) const;
  void resolve_parts(ResolvedNode::Kind kind, std::size_t count) const;
  [[nodiscard]] Field part(std::size_t index, NodePtr node, std::string_view key) const;

  NodePtr node_;
  std::string name_;
  ResolvedNode* resolved_;
};

/// A map with a fixed set of keys. It refuses any other, and suggests the nearest.
class Section {
 public:
  /// `noun` is what messages call a key. `advice` follows the list of keys when none is near.
  Section(Field field, std::vector<std::string_view> keys, std::string_view noun = "key",
          std::string_view advice = "");

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] Field required(std::string_view key) const;
  /// The key's value or, if there is none, the default as a spec would write it.
  [[nodiscard]] Field get(std::string_view key, std::string fallback) const;
  /// The key's value, or an empty map or list.
  [[nodiscard]] Field map(std::string_view key) const;
  [[nodiscard]] Field list(std::string_view key) const;

 private:
  [[nodiscard]] Field get(std::string_view key, const NodePtr& fallback) const;

  Field field_;
  std::vector<std::string_view> keys_;
};

}  // namespace tourney::host
