#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/entrant.hpp"
#include "model/error.hpp"

namespace tourney::host {

class Field;

/// Indices into a tournament's entrants, in order of entry.
using Group = std::vector<std::uint32_t>;

/// A tournament's entrants, found by the names that users type.
class EntrantIndex {
 public:
  /// Throws SpecError if a name is repeated.
  explicit EntrantIndex(std::shared_ptr<const std::vector<Entrant>> entrants);

  [[nodiscard]] const std::shared_ptr<const std::vector<Entrant>>& entrants() const {
    return entrants_;
  }
  [[nodiscard]] std::size_t size() const { return entrants_->size(); }

  /// The entrant or family of that name, in any spelling or by its strategy's alias, or else the
  /// entrants with that tag. Throws SpecError, suggesting the nearest, if there are none.
  [[nodiscard]] Group group(std::string_view name) const;
  /// The same for a name in the spec. The resolved spec gets the name's proper spelling.
  [[nodiscard]] Group group(const Field& name) const;
  /// Throws SpecError unless the name stands for exactly one entrant.
  [[nodiscard]] std::uint32_t entrant(std::string_view name) const;

 private:
  struct Named {
    std::string_view name;
    Group members;
  };
  [[nodiscard]] Named find(std::string_view name) const;

  std::shared_ptr<const std::vector<Entrant>> entrants_;
  std::unordered_map<std::string_view, std::uint32_t> entrant_by_name_;
  std::map<std::string_view, Group> families_;
};

/// How well a typed name fits an item of `players`, which is an entrant or a family. The items
/// that fit best are the ones meant.
enum class Fit { none, tag, alias, spelling, exact };
Fit fit(std::string_view typed, std::string_view item, const StrategyInfo& strategy);

/// "no player is named 'x'", with the nearest name or, if there are few players, all of them.
std::string unknown_player(std::string_view typed, const std::vector<std::string_view>& known);

/// `first` and `second` are the "file:line" of the two items.
SpecError repeated_name(std::string_view name, std::string_view first, std::string_view second);

}  // namespace tourney::host
