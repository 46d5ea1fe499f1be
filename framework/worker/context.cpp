#include "worker/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "model/error.hpp"
#include "plugin/library.hpp"

namespace tourney::run {

Bench::Bench(std::vector<Source> sources, Trail& whereabouts, Interpreter interpreter)
    : sources_(std::move(sources)),
      whereabouts_(whereabouts),
      interpreter_(std::move(interpreter)) {}

const Bench::Loaded& Bench::load(const std::string& name) {
  if (const auto known = loaded_.find(name); known != loaded_.end()) return known->second;
  const auto source = std::find_if(sources_.begin(), sources_.end(),
                                   [&](const Source& s) { return s.name == name; });
  if (source == sources_.end()) throw std::logic_error(name + " is not among the plugins");

  ++whereabouts_.calls;
  Loaded loaded{nullptr, nullptr, source->hash, {}};
  if (is_bundled(name)) {
    loaded.library = &match::load_library(source->copy, name);
  } else if (!interpreted(*source)) {
    // A debugger or a profiler needs the file itself, and so gets no copies.
    loaded.guard =
        source->copy == name
            ? std::make_unique<match::GuardedLibrary>(match::load_library(name))
            : std::make_unique<match::GuardedLibrary>(match::LibraryImage(source->copy, name));
  } else if (interpreter_) {
    const Interpreted made = interpreter_(*source);
    loaded.guard = std::make_unique<match::GuardedLibrary>(*made.library);
    loaded.hash = hash_of(source->hash + made.version);
  } else {
    throw spec::Error(fmt::format("{}: this strategy runs only in a worker", name));
  }
  if (loaded.guard) loaded.library = &loaded.guard->guarded();
  for (const auto* strategy :
       std::span(loaded.library->strategies, loaded.library->strategy_count)) {
    loaded.strategies.emplace(strategy->id, strategy);
  }
  return loaded_.emplace(name, std::move(loaded)).first->second;
}

const tourney_library& Bench::library(const std::string& source) { return *load(source).library; }

const std::string& Bench::hash(const std::string& source) { return load(source).hash; }

match::Contestant Bench::contestant(const Entry& entry) {
  return {*load(entry.source).strategies.at(entry.strategy), entry.name, entry.parameters};
}

match::Contestant Bench::unguarded_contestant(const Entry& entry) {
  const Loaded& loaded = load(entry.source);
  if (!loaded.guard) return contestant(entry);
  const std::uint32_t index =
      static_cast<const match::Guard*>(loaded.strategies.at(entry.strategy)->data)->index;
  return {*loaded.guard->unguarded().strategies[index], entry.name, entry.parameters};
}

match::Referee& Bench::referee(const spec::Rules& rules, std::uint32_t lanes, bool skip) {
  if (const char* width = std::getenv("TOURNEY_LANES"); width != nullptr && lanes == 0) {
    lanes = std::clamp(std::atoi(width), 0, 4096);
  }
  if (!referee_ || terms_ != std::tie(rules, lanes, skip)) {
    referee_.reset();
    terms_ = {rules, lanes, skip};
    referee_ = std::make_unique<match::Referee>(
        std::get<spec::Rules>(terms_),
        match::RefereeOptions{.lanes = lanes, .skip = skip, .whereabouts = &whereabouts_});
  }
  return *referee_;
}

}  // namespace tourney::run
