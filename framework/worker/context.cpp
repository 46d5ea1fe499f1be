#include "worker/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "model/contest/entry.hpp"
#include "model/error.hpp"
#include "plugin/entry.hpp"
#include "plugin/library.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/outside/program_library.hpp"
#include "plugin/wrapping.hpp"
#include "worker/policy_file.hpp"
#include "worker/sandbox/remote_library.hpp"

namespace tourney::host {

TaskEntrant TaskEntrant::of(const Entrant& entrant) {
  TaskEntrant sent{entrant.name,       entrant.strategy->plugin, entrant.strategy->id,
                   entrant.parameters, entrant.stream_key,       entrant.noise,
                   entrant.learning};
  sent.bundled = is_bundled(sent.source);
  if (entrant.from) sent.from = *entrant.from;
  if (!entrant.rotation) return sent;
  for (const Entrant& member : entrant.rotation->members) {
    sent.bundled &= sent.members.emplace_back(of(member)).bundled;
  }
  sent.at_random = entrant.rotation->at_random;
  return sent;
}

WorkerContext::WorkerContext(std::vector<Source> sources, TaskMarker& marker,
                             Interpreter interpreter)
    : sources_(std::move(sources)), marker_(marker), interpreter_(std::move(interpreter)) {}

const WorkerContext::Loaded& WorkerContext::load(const std::string& name) {
  if (const auto known = loaded_.find(name); known != loaded_.end()) return known->second;
  const auto source = std::find_if(sources_.begin(), sources_.end(),
                                   [&](const Source& s) { return s.name == name; });
  if (source == sources_.end()) throw std::logic_error(name + " is not among the plugins");

  ++marker_.calls;
  const std::size_t index = source - sources_.begin();
  const Meter::Output output(Meter::loading_owner(*source, index));
  Loaded loaded{nullptr, nullptr, source->hash, {}};
  if (source->bundled) {
    loaded.library = &load_library(source->copy, name);
  } else if (!source->command.empty() || source->isolated) {
    loaded.outside = source->command.empty() ? sandbox::remote_library(*source, marker_)
                                             : program_library(*source, marker_);
    loaded.library = &loaded.outside->guarded();
    if (interpreted(*source)) loaded.hash = hash_of(source->hash + loaded.outside->version);
  } else if (!interpreted(*source)) {
    // A debugger or a profiler needs the file itself, and so gets no copies.
    loaded.guard = source->copy == name
                       ? std::make_unique<GuardedLibrary>(load_library(name))
                       : std::make_unique<GuardedLibrary>(LibraryImage(source->copy, name));
  } else if (interpreter_) {
    const Interpreted made = interpreter_(*source);
    loaded.guard = std::make_unique<GuardedLibrary>(*made.library);
    loaded.hash = hash_of(source->hash + made.version);
  } else {
    throw SpecError(fmt::format("{}: a Python strategy cannot be played with --in-process", name));
  }
  if (loaded.guard) {
    loaded.library = &loaded.guard->guarded();
    loaded.guard->hash = loaded.hash;
  }
  if (MeteredLibrary::wanted(*source)) {
    loaded.meter = std::make_shared<MeteredLibrary>(*loaded.library, *source, index);
    loaded.library = &loaded.meter->library();
  }
  if (source->entry) {
    loaded.strategies.emplace(entry_id(name),
                              loaded.library->strategies[entry_strategy(*source, *loaded.library)]);
  }
  for (const auto* strategy : strategies_in(*loaded.library)) {
    loaded.strategies.emplace(strategy->id, strategy);
  }
  return loaded_.emplace(name, std::move(loaded)).first->second;
}

const tourney_library& WorkerContext::library(const std::string& source) {
  return *load(source).library;
}

const std::string& WorkerContext::hash(const std::string& source) { return load(source).hash; }

LoadedEntrant WorkerContext::entrant_of(const TaskEntrant& entrant,
                                        const tourney_strategy& strategy) {
  LoadedEntrant loaded(strategy, entrant.name, entrant.parameters, entrant.stream_key,
                       entrant.noise);
  Lasting lasting;
  lasting.learning = entrant.learning;
  if (entrant.from) read_from(*entrant.from, lasting);
  for (const TaskEntrant& member : entrant.members) {
    lasting.source += lasting.members.emplace_back(load_entrant(member)).lasting().source;
  }
  lasting.at_random = entrant.at_random;
  if (!lasting.plain()) loaded.set(std::move(lasting));
  return loaded;
}

LoadedEntrant WorkerContext::load_entrant(const TaskEntrant& entrant) {
  return entrant_of(entrant, *load(entrant.source).strategies.at(entrant.strategy));
}

std::vector<LoadedEntrant> WorkerContext::load_entrants(const std::vector<TaskEntrant>& entrants) {
  std::vector<LoadedEntrant> loaded;
  loaded.reserve(entrants.size());
  for (const TaskEntrant& entrant : entrants) loaded.push_back(load_entrant(entrant));
  return loaded;
}

LoadedEntrant WorkerContext::load_unguarded(const TaskEntrant& entrant) {
  const Loaded& loaded = load(entrant.source);
  const auto strategies = strategies_in(*loaded.library);
  const auto place =
      std::find(strategies.begin(), strategies.end(), loaded.strategies.at(entrant.strategy));
  return entrant_of(entrant,
                    *unguarded_library(entrant.source).strategies[place - strategies.begin()]);
}

const tourney_library& WorkerContext::unguarded_library(const std::string& source) {
  const Loaded& loaded = load(source);
  if (loaded.outside) return loaded.outside->unguarded();
  return loaded.guard ? loaded.guard->unguarded() : *loaded.library;
}

Referee& WorkerContext::referee(const Rules& rules, std::uint32_t lanes, bool skip) {
  if (const char* width = std::getenv("TOURNEY_LANES"); width != nullptr && lanes == 0) {
    lanes = std::clamp(std::atoi(width), 0, 4096);
  }
  if (!referee_ || terms_ != std::tie(rules, lanes, skip)) {
    referee_.reset();
    terms_ = {rules, lanes, skip};
    referee_ = std::make_unique<Referee>(
        std::get<Rules>(terms_), RefereeOptions{.lanes = lanes, .skip = skip, .marker = &marker_});
  }
  return *referee_;
}

}  // namespace tourney::host
