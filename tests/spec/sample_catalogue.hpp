#pragma once

#include <tourney/abi.h>

#include "model/catalogue.hpp"

/// Descriptions with each type of parameter and each need. No plugin stands behind them.
inline const tourney::host::Catalogue& sample_catalogue() {
  using namespace tourney::host;
  static const Catalogue catalogue = [] {
    const auto parameter = [](const char* name, std::uint32_t type, Value fallback = {},
                              double maximum = 0) {
      return ParameterInfo{name, "", type, false, std::move(fallback), 0, maximum, {}};
    };
    ParameterInfo mode = parameter("mode", TOURNEY_TEXT, {0, 0, "slow"});
    mode.choices = {"slow", "fast"};
    ParameterInfo moves = parameter("moves", TOURNEY_TEXT);
    moves.required = true;

    Catalogue all;
    const auto add = [&](const char* id, std::vector<std::string> tags, std::uint32_t needs = 0,
                         std::vector<ParameterInfo> parameters = {},
                         std::vector<std::string> aliases = {}) {
      all.push_back(std::make_shared<StrategyInfo>(
          StrategyInfo{id, "", "", std::move(tags), std::move(aliases), needs,
                       std::move(parameters), "/plugins/sample.so", "hash"}));
    };
    add("cooperator", {"classic"});
    add("defector", {"classic", "first"});
    add("tit-for-tat", {"classic", "first"}, TOURNEY_NEEDS_TWO_PLAYERS | TOURNEY_NEEDS_SAME_ACTIONS,
        {}, {"tft"});
    add("script", {"classic"}, 0, {moves});
    add("bully", {}, TOURNEY_NEEDS_OPPONENT_PAYOFFS);
    add("cjal", {"learners"}, 0,
        {parameter("epsilon", TOURNEY_REAL, {}, 1), parameter("lag", TOURNEY_INTEGER, {}, 1e6),
         parameter("greedy", TOURNEY_FLAG), mode});
    add("jal", {"learners"}, 0, {parameter("epsilon", TOURNEY_REAL, {0, 0.5, ""}, 1)});
    add("memory-k", {}, TOURNEY_NEEDS_TWO_ACTIONS,
        {parameter("k", TOURNEY_INTEGER, {2, 0, ""}, 8), parameter("index", TOURNEY_BIG_INTEGER),
         parameter("table", TOURNEY_TEXT)});
    return all;
  }();
  return catalogue;
}
