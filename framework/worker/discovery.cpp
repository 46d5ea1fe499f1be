#include "worker/discovery.hpp"

#include <fmt/format.h>

#include "model/error.hpp"
#include "plugin/library.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Replies once for each source, so that the count of replies says which one crashed.
struct Describe {
  static constexpr const char* name = "describe";
  struct Reply {
    std::vector<StrategyInfo> strategies;
    std::string error;
    void serialize(auto& archive) { archive(strategies, error); }
  };

  std::vector<Source> sources;

  void serialize(auto& archive) { archive(sources); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    for (const Source& source : sources) {
      Reply reply;
      try {
        reply.strategies = describe(context.library(source.name));
      } catch (const SpecError& error) {
        reply.error = error.what();
      }
      for (StrategyInfo& strategy : reply.strategies) {
        strategy.plugin = source.name;
        strategy.plugin_hash = context.hash(source.name);
      }
      send(reply);
    }
  }
};
const bool offered = offer_task<Describe>();

}  // namespace

Catalogue discover(const Plugins& plugins, Pool& pool) {
  Catalogue catalogue;
  auto next = plugins.sources().begin();
  const auto end = plugins.sources().end();
  const auto receive = [&](Describe::Reply&& reply) {
    const Source& source = *next++;
    if (!reply.error.empty()) reject_plugin(source, reply.error);
    for (StrategyInfo& strategy : reply.strategies) {
      catalogue.push_back(std::make_shared<const StrategyInfo>(std::move(strategy)));
    }
  };
  while (next != end) {
    const auto first = next;
    const auto failure = perform(pool, Describe{{next, end}}, receive);
    if (!failure || next == end) continue;
    // The plugins before it took memory too, so it gets a new worker to itself.
    if (failure->kind == TaskFailure::Kind::memory && next != first) continue;
    receive({{}, fmt::format("{}: while loading, it {}", next->name, failure->cause)});
  }
  return catalogue;
}

Catalogue discover() {
  const Plugins plugins;
  Pool pool(plugins, 1);
  return discover(plugins, pool);
}

}  // namespace tourney::host
