#pragma once

#include <string>
#include <vector>

#include "spec/key_override.hpp"

namespace tourney::host {

/// The combinations of `sweep`, numbered with its first key changing slowest. Without keys there
/// is one.
class Sweep {
 public:
  struct Axis {
    std::string key;
    std::vector<NodePtr> values;
  };

  Sweep() = default;
  /// `node` may be missing. A key that one of `fixed` sets is not swept.
  Sweep(const NodePtr& node, const std::vector<KeyOverride>& fixed);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Whether the key lies inside a swept value, as `game.P` does in `game`.
  [[nodiscard]] bool replaces(const std::string& key) const;
  /// Whether the setting's key is swept.
  [[nodiscard]] bool varies(const KeyOverride& setting) const;
  /// For each axis, the index of its value.
  [[nodiscard]] std::vector<std::size_t> combination(std::size_t number) const;

 private:
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
};

}  // namespace tourney::host
