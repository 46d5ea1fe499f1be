#include "worker/discovery.hpp"

#include <fmt/format.h>

#include "model/error.hpp"
#include "plugin/library.hpp"
#include "worker/task.hpp"

namespace tourney::run {
namespace {

/// Replies once for each source, so that the count of replies says which one crashed.
struct Describe {
  static constexpr const char* name = "describe";
  struct Reply {
    std::vector<spec::StrategyInfo> strategies;
    std::string error;
    void serialize(auto& archive) { archive(strategies, error); }
  };

  std::vector<Source> sources;

  void serialize(auto& archive) { archive(sources); }
  void perform(Bench& bench, const Send<Reply>& send) const {
    for (const Source& source : sources) {
      Reply reply;
      try {
        reply.strategies = match::describe(bench.library(source.name));
      } catch (const spec::Error& error) {
        reply.error = error.what();
      }
      for (spec::StrategyInfo& strategy : reply.strategies) {
        strategy.plugin = source.name;
        strategy.plugin_hash = bench.hash(source.name);
      }
      send(reply);
    }
  }
};
const bool offered = offer_task<Describe>();

}  // namespace

spec::Catalogue discover(const Plugins& plugins, Pool& pool) {
  spec::Catalogue catalogue;
  auto next = plugins.sources().begin();
  const auto end = plugins.sources().end();
  const auto receive = [&](Describe::Reply&& reply) {
    const Source& source = *next++;
    if (!reply.error.empty()) reject_plugin(source, reply.error);
    for (spec::StrategyInfo& strategy : reply.strategies) {
      catalogue.push_back(std::make_shared<const spec::StrategyInfo>(std::move(strategy)));
    }
  };
  while (next != end) {
    const auto first = next;
    const auto mishap = perform(pool, Describe{{next, end}}, receive);
    if (!mishap || next == end) continue;
    // The plugins before it took memory too, so it gets a new worker to itself.
    if (mishap->kind == Mishap::Kind::memory && next != first) continue;
    receive({{}, fmt::format("{}: while loading, it {}", next->name, mishap->cause)});
  }
  return catalogue;
}

spec::Catalogue discover() {
  const Plugins plugins;
  Pool pool(plugins, 1);
  return discover(plugins, pool);
}

}  // namespace tourney::run
