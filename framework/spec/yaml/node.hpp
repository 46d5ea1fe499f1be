#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.hpp"

namespace tourney::host {

/// Where something was typed: a line of a file, or a `--set` flag, whose line is 0.
struct SpecLocation {
  std::shared_ptr<const std::string> source;
  int line = 0;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] SpecError error(std::string_view cause) const;
};

struct Node;
using NodePtr = std::shared_ptr<const Node>;

/// A YAML value with its merges done. Nodes never change, so aliases and sweeps share them.
struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  /// Whether this item of a list follows a comma with no space between them.
  bool after_bare_comma = false;
  SpecLocation location{};
  std::string text{};
  /// Of a map: scalars, each different.
  std::vector<NodePtr> keys{};
  /// A list's items, or the values of a map's keys.
  std::vector<NodePtr> values{};

  static NodePtr scalar(std::string text, SpecLocation location);
  static NodePtr list(std::vector<NodePtr> items, SpecLocation location);
  static NodePtr empty_map(SpecLocation location);

  /// The value of a map's key, or null.
  [[nodiscard]] NodePtr find(std::string_view key) const;
  /// A copy of a map in which the key has this value. A null pointer removes the key.
  [[nodiscard]] NodePtr with(std::string_view key, NodePtr value) const;
  /// About its length in bytes, with aliases written out.
  [[nodiscard]] std::size_t expanded_size() const;
  /// Throws SpecError unless its text is UTF-8.
  void require_utf8() const;
};

/// A list's items, or else the node alone. A null pointer gives none.
std::vector<NodePtr> one_or_many(const NodePtr& node);

/// A map as it is, and anything else as the short form of `{key: node}`.
NodePtr long_form(const NodePtr& node, std::string_view key);

}  // namespace tourney::host
