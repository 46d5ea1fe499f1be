#include "spec/players/entrant_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {
namespace {

const std::string& item_name(const Entrant& entrant) {
  return entrant.family.empty() ? entrant.name : entrant.family;
}

/// The word that `typed` is a spelling of, or null.
const std::string* spelled(std::string_view typed, const std::vector<std::string>& words) {
  const std::string plain = normalised(typed);
  const auto found = std::find_if(words.begin(), words.end(), [&](const std::string& word) {
    return normalised(word) == plain;
  });
  return found != words.end() ? &*found : nullptr;
}

/// A rotation has the tags that all its members have.
Fit fit_entrant(std::string_view typed, const Entrant& entrant) {
  Fit own = fit(typed, item_name(entrant), *entrant.strategy);
  if (own == Fit::tag && entrant.rotation) {
    for (const Entrant& member : entrant.rotation->members) {
      if (spelled(typed, member.strategy->tags) == nullptr) own = Fit::none;
    }
  }
  return own;
}

}  // namespace

Fit fit(std::string_view typed, std::string_view item, const StrategyInfo& strategy) {
  if (typed == item || composed(typed) == item) return Fit::exact;
  if (normalised(typed) == normalised(item)) return Fit::spelling;
  if (item == strategy.id && spelled(typed, strategy.aliases) != nullptr) return Fit::alias;
  return spelled(typed, strategy.tags) != nullptr ? Fit::tag : Fit::none;
}

SpecError repeated_name(std::string_view name, std::string_view first, std::string_view second) {
  return SpecError(
      fmt::format("{}: the name {} is repeated; it is first at {}. Give one of them "
                  "another, with `name:`",
                  second, shown(name), first));
}

std::string unknown_player(std::string_view typed, const std::vector<std::string_view>& known) {
  constexpr std::size_t few = 12;
  return "no player is named " + shown(typed) +
         (known.size() <= few ? suggestion_or_choices(typed, known) : suggestion(typed, known));
}

EntrantIndex::EntrantIndex(std::shared_ptr<const std::vector<Entrant>> entrants)
    : entrants_(std::move(entrants)) {
  const std::vector<Entrant>& all = *entrants_;
  entrant_by_name_.reserve(all.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const auto [first, inserted] = entrant_by_name_.emplace(all[i].name, i);
    if (!inserted) throw repeated_name(all[i].name, all[first->second].origin, all[i].origin);
    if (!all[i].family.empty()) families_[all[i].family].push_back(i);
  }
}

EntrantIndex::Named EntrantIndex::find(std::string_view name) const {
  const std::vector<Entrant>& all = *entrants_;
  for (const std::string& form : {std::string(name), composed(name)}) {
    if (const auto found = entrant_by_name_.find(form); found != entrant_by_name_.end()) {
      return {found->first, {found->second}};
    }
  }
  if (const auto found = families_.find(name); found != families_.end()) {
    return {found->first, found->second};
  }
  Named best;
  Fit best_fit = Fit::none;
  std::string_view rival;
  Fit current = Fit::none;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const std::string& item = item_name(all[i]);
    if (i == 0 || item != item_name(all[i - 1])) current = fit_entrant(name, all[i]);
    if (current == Fit::none || current < best_fit) continue;
    if (current > best_fit) {
      best = {current == Fit::tag ? *spelled(name, all[i].strategy->tags) : item, {}};
      best_fit = current;
      rival = {};
    }
    if (current != Fit::tag && item != best.name) rival = item;
    best.members.push_back(i);
  }
  if (!rival.empty()) {
    throw SpecError(
        fmt::format("{} could be {} or {}", shown(name), shown(best.name), shown(rival)));
  }
  if (best_fit != Fit::none) return best;
  std::vector<std::string_view> known;
  for (const auto& family : families_) known.push_back(family.first);
  for (const Entrant& entrant : all) known.emplace_back(entrant.name);
  throw SpecError(unknown_player(name, known));
}

Group EntrantIndex::group(std::string_view name) const { return find(name).members; }

Group EntrantIndex::group(const Field& name) const {
  const std::string& typed = name.text();
  try {
    Named found = find(typed);
    name.resolve_as(std::string(found.name));
    return std::move(found.members);
  } catch (const SpecError& cause) {
    throw name.error(cause.what());
  }
}

std::uint32_t EntrantIndex::entrant(std::string_view name) const {
  const Group members = group(name);
  if (members.size() == 1) return members.front();
  throw SpecError(fmt::format("{} stands for {} players; name one, such as {}", shown(name),
                              grouped(members.size()), shown((*entrants_)[members.front()].name)));
}

}  // namespace tourney::host
