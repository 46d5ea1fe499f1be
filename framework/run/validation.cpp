#include "run/validation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>

#include "model/contest/entry.hpp"
#include "model/contest/fault_text.hpp"
#include "model/error.hpp"
#include "model/seats.hpp"
#include "spec/players/needs.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Sets entrants up without playing, until one refuses.
struct ValidateTask {
  static constexpr const char* name = "validate";
  struct Reply {
    std::uint32_t entrant = 0;
    std::string refusal;
    /// The later entrants that are other bundled strategies, and give the same refusal.
    std::vector<std::string> alike;
    void serialize(auto& archive) { archive(entrant, refusal, alike); }
  };

  Rules rules;
  std::vector<TaskEntrant> entrants;
  /// For each entrant, a bit for each seat that it takes.
  std::vector<Seats> seats;

  void serialize(auto& archive) { archive(rules, entrants, seats); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    for (std::uint32_t i = 0; i < entrants.size(); ++i) {
      const std::optional<std::string> refusal = refusal_of(context, i);
      if (!refusal) continue;
      Reply reply{i, *refusal, {}};
      std::set<std::string> tried{entrants[i].strategy};
      for (std::size_t later = i + 1; later < entrants.size(); ++later) {
        const TaskEntrant& entrant = entrants[later];
        if (!entrant.bundled || !tried.insert(entrant.strategy).second) continue;
        if (refusal_of(context, later) == refusal) reply.alike.push_back(entrant.name);
      }
      return send(reply);
    }
  }

  [[nodiscard]] std::optional<std::string> refusal_of(WorkerContext& context,
                                                      std::size_t entrant) const {
    Referee& referee = context.referee(rules);
    const LoadedEntrant loaded = context.load_entrant(entrants[entrant]);
    for (std::uint32_t left = seats[entrant]; left != 0; left &= left - 1) {
      if (auto refusal = referee.refusal(loaded, std::countr_zero(left))) return refusal;
    }
    return std::nullopt;
  }
};

struct AnyLearns {
  static constexpr const char* name = "any learns";
  using Reply = bool;

  std::vector<TaskEntrant> entrants;

  void serialize(auto& archive) { archive(entrants); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    send(std::any_of(entrants.begin(), entrants.end(), [&](const TaskEntrant& entrant) {
      return context.load_entrant(entrant).learns();
    }));
  }
};
const bool offered = offer_task<ValidateTask>() && offer_task<AnyLearns>();

/// For each entrant, the seats to set it up in. The first stands for all in a symmetric game.
std::vector<Seats> seats_to_validate(const Tournament& tournament) {
  const bool any_seat = tournament.pairings.size() == 0 || tournament.rules.game.symmetric();
  auto seats =
      any_seat ? std::vector<Seats>(tournament.entrants->size(), 1) : seats_held(tournament);
  for (std::size_t i = 0; tournament.train && i < seats.size(); ++i) {
    if ((*tournament.entrants)[i].searched) seats[i] = 0;
  }
  return seats;
}

/// Some entrants of one tournament.
struct EntrantRange {
  const Spec* spec;
  const Tournament* tournament;
  std::size_t first;
  std::vector<Seats> seats;
};

/// A crash here is no fault of the spec, and disqualifies the entrant when it plays. Halving the
/// range finds a refusal that the crash would have hidden.
Job validation_job(Pool& pool, const EntrantRange& range) {
  const Entrant* entrants = &(*range.tournament->entrants)[range.first];
  ValidateTask task{range.tournament->rules, {}, range.seats};
  std::transform(entrants, entrants + range.seats.size(), std::back_inserter(task.entrants),
                 TaskEntrant::of);
  const auto refuse = [entrants, whole = range.spec,
                       tournament = range.tournament](ValidateTask::Reply&& reply) {
    const Entrant& entrant = entrants[reply.entrant];
    const std::string alike =
        reply.alike.empty()
            ? ""
            : fmt::format(
                  ". Nor can {}. To leave members of a tag or family out, list them under `except`",
                  fmt::join(reply.alike, ", "));
    throw SpecError(fmt::format("{}: {} cannot play: {}{}{}", entrant.origin, entrant.name,
                                reply.refusal, whole->tournament_suffix(tournament->sweep_values),
                                alike));
  };
  return job_of(task, refuse, [&pool, range](const std::optional<TaskFailure>& failure) {
    const auto& [whole, tournament, first, seats] = range;
    if (!failure || failure->kind == TaskFailure::Kind::hang || seats.size() == 1) return;
    const auto middle = seats.begin() + std::ssize(seats) / 2;
    pool.submit(validation_job(pool, {whole, tournament, first, {seats.begin(), middle}}));
    pool.submit(
        validation_job(pool, {whole, tournament, first + seats.size() / 2, {middle, seats.end()}}));
  });
}

}  // namespace

void refuse_searches(const Spec& spec) {
  for (const Tournament& tournament : spec.tournaments) {
    if (!tournament.train) continue;
    const auto searched =
        std::find_if(tournament.entrants->begin(), tournament.entrants->end(),
                     [](const Entrant& entrant) { return entrant.searched != nullptr; });
    throw SpecError(fmt::format(
        "{}: {} cannot play yet, since `search` leaves its parameters open. `tourney train` finds "
        "them, and writes a champion.yaml that any command takes",
        searched->origin, searched->name));
  }
}

std::map<std::string, std::string> entries_that_refuse(const Spec& spec, Pool& pool) {
  std::map<std::string, std::string> faults;
  for (const Tournament& tournament : spec.tournaments) {
    const std::vector<Entrant>& entrants = *tournament.entrants;
    const std::vector<Seats> seats = seats_to_validate(tournament);
    std::vector<std::size_t> entries;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const StrategyInfo& strategy = *entrants[i].strategy;
      if (!is_entry(entrants[i]) || faults.contains(strategy.plugin)) continue;
      if (const std::string need = unmet_needs(strategy.needs, tournament.rules); !need.empty()) {
        faults[strategy.plugin] = "it cannot play this game: it needs " + need;
      } else {
        entries.push_back(i);
      }
    }
    pool.perform_all(entries.size(), [&](std::size_t i) {
      const Entrant& entry = entrants[entries[i]];
      const auto note = [&faults, &entry](const std::string& cause) {
        faults[entry.strategy->plugin] = bounded_cause(cause);
      };
      return job_of(
          ValidateTask{tournament.rules, {TaskEntrant::of(entry)}, {seats[entries[i]]}},
          [note](ValidateTask::Reply&& reply) { note("it cannot play: " + reply.refusal); },
          [note](const std::optional<TaskFailure>& failure) {
            // Any other failure recurs in play at no cost, where it is blamed with care.
            if (failure && failure->kind == TaskFailure::Kind::hang)
              note("while being set up, it " + failure->cause);
          });
    });
  }
  return faults;
}

void validate_entrants(const Spec& spec, Pool& pool) {
  constexpr std::size_t most = 4096;
  std::vector<EntrantRange> ranges;
  for (const Tournament& tournament : spec.tournaments) {
    std::vector<Seats> seats = seats_to_validate(tournament);
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if (is_entry((*tournament.entrants)[i])) seats[i] = 0;
    }
    for (std::size_t first = 0; first < seats.size(); first += most) {
      const auto* begin = &seats[first];
      ranges.push_back(
          {&spec, &tournament, first, {begin, begin + std::min(most, seats.size() - first)}});
    }
  }
  pool.perform_all(ranges.size(), [&](std::size_t i) { return validation_job(pool, ranges[i]); });
}

void require_learner(const Spec& spec, Pool& pool) {
  std::set<const void*> lists;
  AnyLearns task;
  for (const Tournament& tournament : spec.tournaments) {
    if (tournament.rules.until_stable == 0 || !lists.insert(tournament.entrants.get()).second)
      continue;
    std::set<const StrategyInfo*> asked;
    for (const Entrant& entrant : *tournament.entrants) {
      if (!entrant.learning || entrant.rotation || !asked.insert(entrant.strategy.get()).second)
        continue;
      task.entrants.push_back(TaskEntrant::of(entrant));
    }
  }
  if (lists.empty()) return;
  // A crash here recurs in play, where it is blamed.
  perform(pool, task, [](bool&& learns) {
    if (learns) return;
    throw SpecError(
        "until_stable: no entrant learns, so there is no policy to wait for; give `rounds` in its "
        "place. A learner has `learning` on, and says what its policy is "
        "(docs/reference/lasting-learners.md)");
  });
}

}  // namespace tourney::host
