#include "run/reuse/dependencies.hpp"

#include <boost/core/demangle.hpp>

#include "plugin/guard/library_copy.hpp"
#include "run/identity.hpp"
#include "run/reuse/pure_symbols.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

const Dependencies unknown{"", "tourney cannot see what it reads"};

Dependencies compiled_dependencies(const Source& source) try {
  for (const auto& [address, symbol] : LibraryImage(source.copy, source.name).imports) {
    if (is_pure_symbol(symbol)) continue;
    const std::string name =
        symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol;
    return {"", "it uses " + name.substr(0, name.find_first_of("(<"))};
  }
  return {};
} catch (const SpecError&) {
  return unknown;
}

/// Reads each source's code without running it, and replies once for each.
struct DependenciesTask {
  static constexpr const char* name = "dependencies";
  using Reply = Dependencies;

  std::vector<Source> sources;

  void serialize(auto& archive) { archive(sources); }
  void perform(WorkerContext& /*context*/, const Send<Reply>& send) const {
    for (const Source& source : sources) {
      if (!interpreted(source)) {
        send(compiled_dependencies(source));
      } else {
        send(interpreted_dependencies ? interpreted_dependencies(source) : unknown);
      }
    }
  }
};
const bool offered = offer_task<DependenciesTask>();

}  // namespace

std::map<std::string, Dependencies> dependencies_of(Session& session, const Spec& spec) {
  std::map<std::string, Dependencies> found;
  for (const auto& strategy : strategies_in(spec)) found[strategy->plugin] = unknown;
  DependenciesTask task;
  for (const Source& source : session.plugins().sources()) {
    const auto used = found.find(source.name);
    // A program may read anything, and a file that is not trusted is parsed only in its sandbox.
    if (used == found.end() || !source.command.empty() || source.isolated) continue;
    // A test holds these to `is_pure_symbol`, so that a run need not read them.
    if (built_with_tourney(source)) {
      used->second = {};
    } else {
      task.sources.push_back(source);
    }
  }
  if (task.sources.empty()) return found;
  // If the worker fails, the rest stay unknown.
  auto next = task.sources.begin();
  perform(session.pool(), task,
          [&](Dependencies&& reply) { found[next++->name] = std::move(reply); });
  return found;
}

}  // namespace tourney::host
