#include "spec/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/suite.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/series.hpp"

namespace tourney::host {
namespace {

std::vector<std::string> target_of(const KeyOverride& setting) {
  std::vector<std::string> path = setting.path();
  if (setting.reaches_into_players()) path[1] = normalised(path[1]);
  return path;
}

}  // namespace

Sweep::Sweep(const NodePtr& node, const std::vector<KeyOverride>& fixed) {
  if (!node) return;
  if (node->keys.size() > limits::swept_keys) {
    throw node->location.error(fmt::format("sweep: the limit is {} keys", limits::swept_keys));
  }
  const std::string limit_message =
      fmt::format("this passes the limit of {} tournaments", grouped(limits::tournaments));
  for (const auto& [key, values] : Field(node, "sweep").entries()) {
    const std::vector<std::string> target = target_of({key.text(), key.node()});
    if (target[0] == "sweep" || target[0] == "budget" || target[0] == "slow" ||
        target[0] == "plugins" || target[0] == "isolate") {
      throw key.error(shown(target[0]) + " holds for the whole run, and cannot be swept");
    }
    if (key.text() == suite_key) {
      throw key.error(
          "a suite plays all its games already; to play just one, use --set suite.game=NAME");
    }
    if (std::any_of(fixed.begin(), fixed.end(),
                    [&](const KeyOverride& setting) { return target_of(setting) == target; })) {
      continue;
    }
    if (values.is_map() && !is_series(*values.node())) {
      throw values.error(
          "give a list or {from, to, step}. To sweep a key inside this one, join the two with a "
          "dot, as in game.P");
    }
    Axis& axis = axes_.emplace_back(Axis{key.text(), {}});
    for (const Field& value :
         read_series(values, {false, limits::tournaments / size_, limit_message})) {
      axis.values.push_back(value.node());
    }
    size_ *= axis.values.size();
  }
}

bool Sweep::replaces(const std::string& key) const {
  return std::any_of(axes_.begin(), axes_.end(),
                     [&](const Axis& axis) { return key.starts_with(axis.key + '.'); });
}

bool Sweep::varies(const KeyOverride& setting) const {
  return std::any_of(axes_.begin(), axes_.end(), [&](const Axis& axis) {
    return target_of({axis.key, setting.value}) == target_of(setting);
  });
}

std::vector<std::size_t> Sweep::combination(std::size_t number) const {
  std::vector<std::size_t> indices(axes_.size());
  for (std::size_t axis = axes_.size(); axis-- > 0; number /= axes_[axis].values.size()) {
    indices[axis] = number % axes_[axis].values.size();
  }
  return indices;
}

}  // namespace tourney::host
