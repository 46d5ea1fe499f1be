#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "spec/yaml/node.hpp"

namespace tourney::host {

/// A node of the resolved spec: a value in its canonical spelling, with defaults added. Each
/// `Field` fills in its node as it is read, so the resolved spec cannot miss a key.
struct ResolvedNode {
  /// A literal is a number, true or false.
  enum class Kind { unread, literal, text, list, map };

  Kind kind = Kind::unread;
  /// Its key, if it is part of a map.
  std::string key{};
  std::string text{};
  std::vector<ResolvedNode> parts{};
  /// The scalar that it was read from. The pointer may dangle, and is only compared.
  const Node* scalar = nullptr;
  /// Whether the spec left it out.
  bool is_default = false;

  /// Drops each default that another tournament of the sweep does not share, such as `rounds` when
  /// `end_probability` is swept. In the resolved spec it would apply to every tournament.
  void keep_defaults_shared_with(const ResolvedNode& other);

  [[nodiscard]] std::string json() const;
  /// As `--set` would take it: YAML on one line, with few quotes. A scalar has none.
  [[nodiscard]] std::string yaml_line() const;
};

/// The canonical spelling of each scalar that was read. The resolved tree must outlive this.
class Spellings {
 public:
  explicit Spellings(const ResolvedNode& resolved) { add(resolved); }

  [[nodiscard]] bool has(const Node& scalar) const { return scalars_.contains(&scalar); }
  /// The node in its own shape, with its scalars spelled that way.
  [[nodiscard]] ResolvedNode respell(const Node& node) const;

 private:
  void add(const ResolvedNode& resolved);

  std::unordered_map<const Node*, const ResolvedNode*> scalars_;
};

}  // namespace tourney::host
