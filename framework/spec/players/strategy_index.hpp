#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalogue.hpp"

namespace tourney::host {

/// Finds strategies by the names that users type: ids, aliases and tags, in any spelling.
class StrategyIndex {
 public:
  using Filter = std::function<bool(const StrategyInfo&)>;

  /// The strategies of `named_plugins`, which a spec names, outrank those that were only found.
  explicit StrategyIndex(const Catalogue& catalogue, std::vector<std::string> named_plugins = {});

  /// Every build of the strategy, from the named plugins if any of them has one.
  [[nodiscard]] Catalogue builds(std::string_view id) const;
  /// Every build that passes the filter. An exact id comes before another spelling, and that before
  /// an alias.
  [[nodiscard]] Catalogue builds(std::string_view id, const Filter& filter) const;
  [[nodiscard]] bool is_named(const StrategyInfo& strategy) const;
  /// In order of id.
  [[nodiscard]] Catalogue tagged(std::string_view tag) const;
  /// "unknown strategy 'x'", with the nearest id, alias or tag.
  [[nodiscard]] std::string unknown(std::string_view typed) const;
  /// Each once, in order.
  [[nodiscard]] std::vector<std::string_view> tags() const;
  /// In order of id.
  [[nodiscard]] const Catalogue& all() const { return all_; }

 private:
  using Table = std::map<std::string, Catalogue>;
  Catalogue all_;
  std::vector<std::string> named_plugins_;
  Table exact_ids_;
  Table ids_;
  Table aliases_;
  Table tags_;
};

}  // namespace tourney::host
