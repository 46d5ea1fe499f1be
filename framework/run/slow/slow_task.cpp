#include "run/slow/slow_task.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <utility>

#include "match/single_match.hpp"
#include "os/stopwatch.hpp"
#include "plugin/slow/slow_calls.hpp"
#include "run/journal/match_records.hpp"
#include "run/schedule/range_player.hpp"
#include "tally/figures.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

struct SlowTask {
  static constexpr const char* name = "slow matches";
  using Reply = SlowReply;

  /// By tournament.
  std::map<std::uint32_t, Rules> rules;
  std::vector<TaskEntrant> entrants;
  std::vector<MatchRange> ranges;
  /// [range][seat], into `entrants`.
  std::vector<std::vector<std::uint32_t>> seated;
  std::uint32_t open_matches = 1;

  void serialize(auto& archive) { archive(rules, entrants, ranges, seated, open_matches); }
  void perform(WorkerContext& context, const Send<Reply>& send) const;
};
const bool offered = offer_task<SlowTask>();

class SlowMatchLoop {
 public:
  SlowMatchLoop(const SlowTask& task, WorkerContext& context, const Send<SlowReply>& send)
      : task_(task),
        context_(context),
        send_(send),
        entrants_(context.load_entrants(task.entrants)) {
    SlowCalls::instance().on_played = [this](const CallPosition& at, const KeptMove& kept) {
      SlowCounts& counts = counts_[{at.pairing, at.repetition}][at.seat];
      ++counts.moves;
      counts.missed += kept.kind == KeptMove::Kind::missed ? 1 : 0;
      counts.calls += kept.calls;
    };
  }

  void play() {
    for (std::size_t number = 0; number < task_.ranges.size(); ++number) {
      const MatchRange& range = task_.ranges[number];
      const Rules& rules = task_.rules.at(range.tournament);
      PairingMatches pairing{{}, range.first_repetition, 1};
      for (const std::uint32_t entrant : task_.seated[number]) {
        pairing.seats.push_back(&entrants_[entrant]);
      }
      for (std::uint64_t i = 0; i < range.repetitions; ++i, ++pairing.first_repetition) {
        if (rules.society) {
          play_society(number, rules, pairing);
          continue;
        }
        step_until_open_is_below(task_.open_matches);
        open_.emplace_back(number, rules, pairing, context_.marker());
      }
    }
    step_until_open_is_below(1);
  }

 private:
  struct OpenMatch {
    OpenMatch(std::size_t own_range, const Rules& rules, const PairingMatches& pairing,
              CallMarker& marker)
        : range(own_range),
          repetition(pairing.first_repetition),
          usual_steps((rules.mean_length() + rules.random_opening) *
                      static_cast<double>(rules.episodes)),
          match(rules, pairing, marker, false, own_range) {}

    std::size_t range;
    std::uint64_t repetition;
    double usual_steps;
    double steps = 0;
    SingleMatch match;
  };

  /// A society's agents are the lanes of batches, and so wait together.
  void play_society(std::size_t range, const Rules& rules, const PairingMatches& pairing) {
    context_.count_pairings_from(range);
    PlayResult played = std::move(context_.referee(rules).play({&pairing, 1})[0]);
    report(range, pairing.first_repetition, std::move(played), 0);
  }

  void step_until_open_is_below(std::size_t limit) {
    while (open_.size() >= limit) {
      open_.remove_if([&](OpenMatch& open) {
        for (; !open.match.done() && open.match.ready(); ++open.steps) open.match.step();
        if (!open.match.done()) return false;
        report(open.range, open.repetition, open.match.finish(), open.range);
        return true;
      });
      if (since_reply_.seconds() > 0.5) reply(std::nullopt);
      if (open_.size() >= limit) SlowCalls::instance().wait();
    }
  }

  void reply(std::optional<AssignmentResult> match) {
    double partly_played = 0;
    for (const OpenMatch& open : open_) {
      if (!open.match.done()) partly_played += std::min(open.steps / open.usual_steps, 1.0);
    }
    since_reply_.lap();
    send_({std::move(match), partly_played});
  }

  /// `marked` is the match's pairing as the marker numbers it.
  void report(std::size_t number, std::uint64_t repetition, PlayResult played,
              std::uint64_t marked) {
    MatchRange range = task_.ranges[number];
    range.first_repetition = repetition;
    range.repetitions = 1;
    const Rules& rules = task_.rules.at(range.tournament);
    AssignmentResult result{range, {}, {}, {}};
    RangeResult& done = result.done.emplace_back(RangeResult{range,
                                                             {played.tally.encode()},
                                                             {},
                                                             Figures(rules).rounds(played.tally),
                                                             played.rounds_simulated,
                                                             {0}});
    if (rules.keeps_records()) done.moves.push_back(pack_records(std::move(played.records), rules));

    const auto name_in = [&](std::size_t seat) {
      return task_.entrants[task_.seated[number].at(seat)].name;
    };
    for (const std::uint32_t seat : irreproducible_in(played)) {
      result.irreproducible.push_back(name_in(seat));
    }
    SlowCountsByEntrant slow;
    for (const auto& [seat, counts] : counts_[{marked, repetition}]) {
      slow.add({{name_in(seat), counts}});
    }
    result.slow = std::move(slow);
    counts_.erase({marked, repetition});
    reply(std::move(result));
  }

  const SlowTask& task_;
  WorkerContext& context_;
  const Send<SlowReply>& send_;
  std::vector<LoadedEntrant> entrants_;
  /// By the marker's pairing and repetition, and then by seat.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::map<std::int32_t, SlowCounts>> counts_;
  Stopwatch since_reply_;
  std::list<OpenMatch> open_;
};

void SlowTask::perform(WorkerContext& context, const Send<Reply>& send) const {
  SlowMatchLoop(*this, context, send).play();
}

}  // namespace

Job slow_job(const Spec& spec, std::span<const MatchRange> ranges, std::uint32_t open_matches,
             std::function<void(SlowReply&&)> receive) {
  SlowTask task{{}, {}, {ranges.begin(), ranges.end()}, {}, open_matches};
  std::map<const Entrant*, std::uint32_t> place_in_task;
  for (const MatchRange& range : ranges) {
    const Tournament& tournament = spec.tournaments[range.tournament];
    task.rules.try_emplace(range.tournament, tournament.rules);
    std::vector<std::uint32_t>& seats = task.seated.emplace_back();
    for (const std::uint32_t index : tournament.pairings[range.first_pairing]) {
      const Entrant& entrant = (*tournament.entrants)[index];
      const auto [known, fresh] = place_in_task.emplace(&entrant, task.entrants.size());
      if (fresh) task.entrants.push_back(TaskEntrant::of(entrant));
      seats.push_back(known->second);
    }
  }
  return job_of(task, std::move(receive));
}

}  // namespace tourney::host
