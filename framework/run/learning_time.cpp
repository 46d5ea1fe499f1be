#include "run/learning_time.hpp"

#include <fmt/format.h>
#include <tourney/ext/rounds_needed.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/contest/entry.hpp"
#include "model/error.hpp"
#include "model/limits.hpp"
#include "plugin/wrapping.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

struct Need {
  /// Whether the strategy has the extension.
  bool stated = false;
  std::uint64_t match = 0;
  std::uint64_t exploring = 0;
  std::string failure;
  void serialize(auto& archive) { archive(stated, match, exploring, failure); }
};

Need need_of(const LoadedEntrant& loaded) {
  const auto* functions = loaded.extension<tourney_rounds_needed>(TOURNEY_EXT_ROUNDS_NEEDED);
  if (functions == nullptr) return {};
  std::string reason;
  const tourney_host host = explaining_host(reason);
  tourney_rounds rounds{};
  if (functions->ask(&loaded.strategy(), loaded.values(), &host, &rounds) != TOURNEY_OK) {
    return {true, 0, 0, reason};
  }
  return {true, rounds.match, rounds.exploring, ""};
}

/// Replies once for each entrant, so that the count of replies says which one crashed.
struct AskRoundsNeeded {
  static constexpr const char* name = "ask rounds needed";
  using Reply = Need;

  std::vector<TaskEntrant> entrants;

  void serialize(auto& archive) { archive(entrants); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    for (const TaskEntrant& entrant : entrants) {
      ++context.marker().calls;
      send(need_of(context.load_entrant(entrant)));
    }
  }
};
const bool offered = offer_task<AskRoundsNeeded>();

using Entrants = std::vector<const Entrant*>;

/// It stops asking a strategy that has crashed or hung, and gives its other entrants no need.
std::vector<Need> ask(const Entrants& entrants, Pool& pool) {
  std::vector<Need> needs(entrants.size());
  std::set<const StrategyInfo*> broken;
  bool fresh = false;
  for (std::size_t next = 0; next < entrants.size();) {
    AskRoundsNeeded task;
    std::vector<std::size_t> asked;
    for (std::size_t i = next; i < entrants.size(); ++i) {
      if (broken.contains(entrants[i]->strategy.get())) continue;
      task.entrants.push_back(TaskEntrant::of(*entrants[i]));
      asked.push_back(i);
    }
    std::size_t answers = 0;
    Job job = job_of(task, [&](Need&& need) { needs[asked[answers++]] = std::move(need); });
    if (fresh) job.place = Job::Place::fresh;
    const auto failure = pool.perform(std::move(job));
    if (!failure || answers == asked.size()) break;
    // Other plugins took memory too, so this one gets a new worker before it is blamed.
    if (failure->kind == TaskFailure::Kind::memory && (!fresh || answers > 0)) {
      fresh = true;
      next = asked[answers];
      continue;
    }
    needs[asked[answers]].failure = "it " + failure->cause;
    broken.insert(entrants[asked[answers]]->strategy.get());
    next = asked[answers] + 1;
  }
  return needs;
}

/// For each list of entrants that tournaments share, those that state a need or fail to.
using Learners = std::map<const void*, std::vector<std::pair<const Entrant*, Need>>>;

bool learns_afresh(const Entrant& entrant) {
  return entrant.learning && !entrant.from && !entrant.rotation;
}

/// Asks one entrant of each strategy first, and the others only if that one states a need.
Learners learners_of(const Spec& spec, Pool& pool) {
  Learners learners;
  std::vector<const std::vector<Entrant>*> lists;
  std::map<const StrategyInfo*, std::size_t> first_of;
  Entrants firsts;
  for (const Tournament& tournament : spec.tournaments) {
    if (!learners.try_emplace(tournament.entrants.get()).second) continue;
    for (const Entrant& entrant : *lists.emplace_back(tournament.entrants.get())) {
      if (!learns_afresh(entrant)) continue;
      if (first_of.try_emplace(entrant.strategy.get(), firsts.size()).second) {
        firsts.push_back(&entrant);
      }
    }
  }
  const std::vector<Need> first_needs = ask(firsts, pool);

  Entrants others;
  std::vector<const void*> their_lists;
  for (const auto* list : lists) {
    for (const Entrant& entrant : *list) {
      if (!learns_afresh(entrant)) continue;
      const std::size_t first = first_of.at(entrant.strategy.get());
      const Need& need = first_needs[first];
      if (firsts[first] == &entrant && (need.stated || !need.failure.empty())) {
        learners[list].emplace_back(&entrant, need);
      } else if (need.stated) {
        others.push_back(&entrant);
        their_lists.push_back(list);
      }
    }
  }
  const std::vector<Need> needs = ask(others, pool);
  for (std::size_t i = 0; i < others.size(); ++i) {
    learners[their_lists[i]].emplace_back(others[i], needs[i]);
  }
  return learners;
}

void lengthen_for(const Entrant& entrant, const Need& need, LearningTime& time) {
  if (!need.failure.empty()) {
    throw SpecError(fmt::format(
        "{}: {} failed to say how long a match it needs; fix it, or give `rounds`. The cause: {}",
        entrant.origin, entrant.name, need.failure));
  }
  if (need.match > limits::rounds) {
    throw SpecError(fmt::format(
        "{}: {} needs matches of more than {:g} rounds, which is the limit; give `rounds`",
        entrant.origin, entrant.name, static_cast<double>(limits::rounds)));
  }
  if (need.match <= std::max(time.rounds, Rules{}.rounds)) return;
  time.rounds = need.match;
  time.needed_by = entrant.name;
}

/// The length that a learner can count on: the shortest of a list, or a random length's mean.
double assured_length(const Tournament& tournament, const LearningTime& time) {
  const Rules& rules = tournament.rules;
  if (tournament.default_rounds) return static_cast<double>(rules.default_length(time.rounds));
  if (rules.lengths.empty()) return rules.mean_length();
  return static_cast<double>(*std::min_element(rules.lengths.begin(), rules.lengths.end()));
}

}  // namespace

LearningTime learning_time(const Spec& spec, Pool& pool) {
  constexpr std::size_t most_named = 3;
  const Learners learners = learners_of(spec, pool);
  // One length serves the whole sweep, so that its tournaments differ only in what is swept.
  LearningTime time;
  for (const Tournament& tournament : spec.tournaments) {
    if (!tournament.default_rounds) continue;
    for (const auto& [entrant, need] : learners.at(tournament.entrants.get())) {
      // A contest's rules are not for its entries to set.
      if (!is_entry(*entrant)) lengthen_for(*entrant, need, time);
    }
  }
  std::set<std::string_view> cut_short;
  for (const Tournament& tournament : spec.tournaments) {
    const double length =
        assured_length(tournament, time) * static_cast<double>(tournament.rules.episodes);
    for (const auto& [entrant, need] : learners.at(tournament.entrants.get())) {
      if (static_cast<double>(need.exploring) < length) continue;
      if (cut_short.insert(entrant->name).second && cut_short.size() <= most_named) {
        time.first_cut_short.push_back({entrant->name, need.exploring});
      }
    }
  }
  time.cut_short = cut_short.size();
  return time;
}

}  // namespace tourney::host
