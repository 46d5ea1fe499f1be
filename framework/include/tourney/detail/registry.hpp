#pragma once

#include <tourney/abi.h>
#include <tourney/detail/meetings.h>
#include <tourney/ext/automaton.h>
#include <tourney/ext/footprint.h>
#include <tourney/ext/learner.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/rounds_needed.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/structure.h>
#include <tourney/ext/validate.h>

#include <algorithm>
#include <cstdint>
#include <list>
#include <span>
#include <string_view>
#include <tourney/about.hpp>
#include <tourney/parameter.hpp>
#include <utility>
#include <vector>

namespace tourney::detail {

/// A strategy's descriptor, and all that it points to. These live on the heap because GCC shares
/// a template's static data between libraries, and so between two builds of one strategy.
struct Offer {
  About about;
  tourney_strategy strategy{};
  tourney_probes probes{};
  tourney_settled settled{};
  tourney_automaton automaton{};
  tourney_footprint footprint{};
  tourney_validate validate{};
  tourney_rounds_needed rounds_needed{};
  tourney_structure structure{};
  /// Its `size` is 0 unless the strategy learns.
  tourney_learner learner{};
  tourney_meetings meetings{};
  std::list<tourney_parameter> parameters;
  std::vector<const tourney_parameter*> parameter_list;

  static const Offer& of(const tourney_strategy* strategy) {
    return *static_cast<const Offer*>(strategy->data);
  }

  static const void* extension(const tourney_strategy* strategy, const char* name) {
    const Offer& offer = of(strategy);
    const std::string_view id = name;
    if (id == TOURNEY_EXT_PROBES && offer.probes.read != nullptr) return &offer.probes;
    if (id == TOURNEY_EXT_SETTLED && offer.settled.repeats != nullptr) return &offer.settled;
    if (id == TOURNEY_EXT_AUTOMATON && offer.automaton.describe != nullptr) return &offer.automaton;
    if (id == TOURNEY_EXT_FOOTPRINT && offer.footprint.measure != nullptr) return &offer.footprint;
    if (id == TOURNEY_EXT_VALIDATE && offer.validate.validate != nullptr) return &offer.validate;
    if (id == TOURNEY_EXT_ROUNDS_NEEDED && offer.rounds_needed.ask != nullptr)
      return &offer.rounds_needed;
    if (id == TOURNEY_EXT_STRUCTURE && offer.structure.ask != nullptr) return &offer.structure;
    if (id == TOURNEY_EXT_LEARNER && offer.learner.size != 0) return &offer.learner;
    if (id == TOURNEY_EXT_MEETINGS && offer.meetings.start != nullptr) return &offer.meetings;
    return nullptr;
  }
};

/// The strategies of this library.
class Registry {
 public:
  __attribute__((visibility("hidden"))) static Registry& instance() {
    static Registry registry;
    return registry;
  }

  /// Adds a descriptor. The caller fills in its functions.
  Offer& add(std::span<const Parameter> parameters, std::uint32_t flags, About about) {
    Offer& offer = offers_.emplace_back();
    offer.about = std::move(about);
    for (const Parameter& parameter : parameters) {
      const auto fixes = [&](const Setting& s) {
        return std::string_view(s.name) == parameter.name;
      };
      if (std::any_of(offer.about.fixed.begin(), offer.about.fixed.end(), fixes)) continue;
      offer.parameters.push_back(parameter);
      offer.parameters.back().flags |= flags;
      offer.parameter_list.push_back(&offer.parameters.back());
    }
    tourney_strategy& strategy = offer.strategy;
    strategy.size = sizeof strategy;
    strategy.needs = offer.about.needs;
    strategy.handles = offer.about.handles;
    strategy.id = offer.about.id;
    strategy.summary = offer.about.summary;
    strategy.source = offer.about.source;
    strategy.tags = offer.about.tags;
    strategy.aliases = offer.about.aliases;
    strategy.parameter_count = static_cast<std::uint32_t>(offer.parameter_list.size());
    strategy.parameters = offer.parameter_list.data();
    strategy.data = &offer;
    strategy.extension = Offer::extension;
    strategies_.push_back(&strategy);
    library_.strategy_count = static_cast<std::uint32_t>(strategies_.size());
    library_.strategies = strategies_.data();
    return offer;
  }

  [[nodiscard]] const tourney_library& library() const { return library_; }

 private:
  std::list<Offer> offers_;
  std::vector<const tourney_strategy*> strategies_;
  tourney_library library_{sizeof(tourney_library), TOURNEY_ABI_VERSION, 0, nullptr};
};

}  // namespace tourney::detail

extern "C" TOURNEY_EXPORT __attribute__((used)) inline const tourney_library*
tourney_plugin_entry() {
  return &tourney::detail::Registry::instance().library();
}
