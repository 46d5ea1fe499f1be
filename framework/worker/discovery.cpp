#include "worker/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/contest/entry.hpp"
#include "model/contest/fault_text.hpp"
#include "model/error.hpp"
#include "plugin/entry.hpp"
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
      // With a seat in the marker, loading an entry has the time of one call.
      if (source.entry) context.marker().seat = 0;
      try {
        reply.strategies = strategies_of(source, context.library(source.name));
      } catch (const SpecError& error) {
        reply.error = error.what();
      }
      context.marker().seat = TaskMarker::host;
      for (StrategyInfo& strategy : reply.strategies) {
        strategy.plugin = source.name;
        strategy.plugin_hash = context.hash(source.name);
      }
      send(reply);
    }
  }

  static std::vector<StrategyInfo> strategies_of(const Source& source,
                                                 const tourney_library& library) {
    std::vector<StrategyInfo> offered = describe(library);
    if (!source.entry) return offered;
    StrategyInfo& entry = offered[entry_strategy(source, library)];
    entry.id = entry_id(source.name);
    entry.aliases.clear();
    // An entry cannot join a group, such as `classic`, by saying so.
    entry.tags = {"entries"};
    return {entry};
  }
};
const bool offered = offer_task<Describe>();

/// Asks workers about ranges of the sources, and goes on after any that fails.
class Discovery {
 public:
  Discovery(const std::vector<Source>& sources, Pool& pool)
      : sources_(sources), pool_(pool), replies_(sources.size()) {}

  /// Other plugins load in order in one worker. Entries are shared out, since some may hang.
  std::vector<Describe::Reply> describe_all() {
    constexpr std::size_t entries_a_job = 16;
    std::vector<std::size_t> starts{0};
    for (std::size_t i = 1; i < sources_.size(); ++i) {
      if (sources_[i].entry && i - starts.back() >= entries_a_job) starts.push_back(i);
    }
    starts.push_back(sources_.size());
    pool_.perform_all(starts.size() - 1,
                      [&](std::size_t i) { return job(starts[i], starts[i + 1], false); });
    return std::move(replies_);
  }

 private:
  Job job(std::size_t first, std::size_t end, bool fresh) {
    const auto next = std::make_shared<std::size_t>(first);
    const auto done = [=, this](const std::optional<TaskFailure>& failure) {
      if (!failure || *next == end) return;
      // The sources that the worker loaded before it may be the cause, so it gets a new one.
      const bool may_be_victim =
          failure->kind == TaskFailure::Kind::memory ||
          (failure->kind == TaskFailure::Kind::crash && sources_[*next].entry);
      if (!may_be_victim || (fresh && *next == first)) {
        receive(
            *next,
            {{}, fmt::format("{}: while loading, it {}", sources_[*next].name, failure->cause)});
        ++*next;
      }
      if (*next < end) pool_.submit(job(*next, end, true));
    };
    Job made = job_of(
        Describe{{sources_.begin() + first, sources_.begin() + end}},
        [=, this](Describe::Reply&& reply) { receive((*next)++, std::move(reply)); }, done);
    if (fresh) made.place = Job::Place::fresh;
    return made;
  }

  void receive(std::size_t index, Describe::Reply reply) {
    if (!reply.error.empty() && !sources_[index].entry) reject_plugin(sources_[index], reply.error);
    replies_[index] = std::move(reply);
  }

  const std::vector<Source>& sources_;
  Pool& pool_;
  std::vector<Describe::Reply> replies_;
};

}  // namespace

Catalogue discover(const Plugins& plugins, Pool& pool, EntryFiles* entries) {
  std::vector<Describe::Reply> replies = Discovery(plugins.sources(), pool).describe_all();
  Catalogue catalogue;
  std::map<std::string, std::shared_ptr<StrategyInfo>> provided;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    const Source& source = plugins.sources()[i];
    if (std::string& error = replies[i].error; source.entry && !error.empty()) {
      if (error.starts_with(source.name + ": ")) error.erase(0, source.name.size() + 2);
      entries->faults[source.name] = bounded_cause(error);
    }
    for (StrategyInfo& described : replies[i].strategies) {
      const auto strategy = std::make_shared<StrategyInfo>(std::move(described));
      // A provider's player may be named alone and in groups, and is one strategy.
      const auto known =
          source.provided ? provided.emplace(strategy->id, strategy).first->second : strategy;
      if (known == strategy) catalogue.push_back(strategy);
      for (const std::string& tag : strategy->tags) {
        if (std::count(known->tags.begin(), known->tags.end(), tag) == 0)
          known->tags.push_back(tag);
      }
    }
  }
  return catalogue;
}

Catalogue discover() {
  const Plugins plugins;
  Pool pool(plugins, 1);
  return discover(plugins, pool);
}

}  // namespace tourney::host
