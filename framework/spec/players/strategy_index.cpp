#include "spec/players/strategy_index.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "model/text/names.hpp"

namespace tourney::host {

StrategyIndex::StrategyIndex(const Catalogue& catalogue, std::vector<std::string> named_plugins)
    : all_(catalogue), named_plugins_(std::move(named_plugins)) {
  const auto key = [](const auto& info) { return std::tie(info->id, info->plugin); };
  std::sort(all_.begin(), all_.end(),
            [&](const auto& a, const auto& b) { return key(a) < key(b); });
  for (const auto& info : all_) {
    exact_ids_[info->id].push_back(info);
    ids_[normalised(info->id)].push_back(info);
    for (const std::string& alias : info->aliases) aliases_[normalised(alias)].push_back(info);
    for (const std::string& tag : info->tags) tags_[normalised(tag)].push_back(info);
  }
}

Catalogue StrategyIndex::with_id(std::string_view id) const {
  const Catalogue named = with_id(id, [&](const StrategyInfo& info) { return is_named(info); });
  return named.empty() ? with_id(id, [](const StrategyInfo&) { return true; }) : named;
}

Catalogue StrategyIndex::with_id(std::string_view id, const Filter& filter) const {
  Catalogue matching;
  for (const Table* table : {&exact_ids_, &ids_, &aliases_}) {
    const auto found = table->find(table == &exact_ids_ ? std::string(id) : normalised(id));
    if (found == table->end()) continue;
    std::copy_if(found->second.begin(), found->second.end(), std::back_inserter(matching),
                 [&](const auto& info) { return filter(*info); });
    if (!matching.empty()) break;
  }
  return matching;
}

bool StrategyIndex::is_named(const StrategyInfo& strategy) const {
  return std::find(named_plugins_.begin(), named_plugins_.end(), strategy.plugin.native()) !=
         named_plugins_.end();
}

Catalogue StrategyIndex::tagged(std::string_view tag) const {
  const auto found = tags_.find(normalised(tag));
  return found != tags_.end() ? found->second : Catalogue{};
}

std::vector<std::string_view> StrategyIndex::tags() const {
  std::set<std::string_view> tags;
  for (const auto& info : all_) tags.insert(info->tags.begin(), info->tags.end());
  return {tags.begin(), tags.end()};
}

std::string StrategyIndex::unknown(std::string_view typed) const {
  std::vector<std::string_view> known = tags();
  for (const auto& info : all_) {
    known.emplace_back(info->id);
    known.insert(known.end(), info->aliases.begin(), info->aliases.end());
  }
  std::string hint = suggestion(typed, known);
  if (typed.find(" - ") != std::string_view::npos) {
    hint = "; the next item of the list is indented too far";
  } else if (typed.find(',') != std::string_view::npos) {
    hint = "; write a list as [a, b]";
  } else if (typed.starts_with("strategy:") || typed.starts_with("tag:") ||
             typed.starts_with("files:")) {
    hint = "; put a space after the colon";
  } else if (typed.ends_with(".py") || typed.ends_with(".so")) {
    hint = "; enter a file as {files: PATH}, or list it under `plugins:` and give its id";
  } else if (hint.empty() &&
             std::any_of(typed.begin(), typed.end(), [](unsigned char c) { return c > 127; })) {
    hint = "; it has characters outside ASCII, which may only look like the right ones";
  } else if (hint.empty()) {
    hint = "; `tourney list` shows those that there are, and `plugins:` adds your own";
  }
  return "unknown strategy " + shown(typed) + hint;
}

}  // namespace tourney::host
