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

  /// Strategies from `named_plugins`, which a spec names, hide those of plugins on the search path.
  explicit StrategyIndex(const Catalogue& catalogue, std::vector<std::string> named_plugins = {});

  /// The strategies with this id or alias: those of the named plugins, if they have any.
  [[nodiscard]] Catalogue with_id(std::string_view id) const;
  /// Those that pass the filter. An exact id wins over another spelling, and that over an alias.
  [[nodiscard]] Catalogue with_id(std::string_view id, const Filter& filter) const;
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
