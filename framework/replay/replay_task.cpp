#include "replay/replay_task.hpp"

#include <algorithm>

#include "worker/task.hpp"

namespace tourney::run {
namespace {

/// Consecutive steps of a match. A step is a round of the opening or of play.
struct Reel {
  std::vector<std::uint32_t> probe_seats;
  std::vector<std::string> probe_names;
  /// For each step, each seat's intended move and then each seat's executed one.
  std::vector<std::uint8_t> moves;
  std::vector<std::uint16_t> outcomes;
  std::vector<double> probes;

  void serialize(auto& archive) { archive(probe_seats, probe_names, moves, outcomes, probes); }

  void add(const match::RoundReport& round) {
    moves.insert(moves.end(), round.intended.begin(), round.intended.end());
    moves.insert(moves.end(), round.executed.begin(), round.executed.end());
    for (const match::ProbeReading& probe : round.probes) {
      probes.push_back(probe.value);
      if (!outcomes.empty()) continue;
      probe_seats.push_back(probe.seat);
      probe_names.push_back(probe.name);
    }
    outcomes.push_back(static_cast<std::uint16_t>(round.outcome));
  }

  void read(std::size_t step, std::size_t seats, match::RoundReport& round) const {
    const std::uint8_t* own = &moves[2 * seats * step];
    round.intended.assign(own, own + seats);
    round.executed.assign(own + seats, own + 2 * seats);
    round.outcome = outcomes[step];
    for (std::size_t i = 0; i < probe_names.size(); ++i) {
      if (i == round.probes.size()) round.probes.push_back({probe_seats[i], probe_names[i]});
      round.probes[i].value = probes[step * probe_names.size() + i];
    }
  }
};

struct ViewingTask : Viewing {
  static constexpr const char* name = "viewing";
  using Reply = Reel;

  /// The steps that the caller already has.
  std::uint64_t known = 0;
  std::uint64_t longest_reel = 1;

  void serialize(auto& archive) { archive(rules, seats, repetition, rounds, known, longest_reel); }

  void perform(Bench& bench, const Send<Reel>& send) const {
    std::deque<match::Contestant> contestants;
    match::Fixture fixture{{}, repetition, 1};
    for (const Entry& entry : seats) {
      fixture.seats.push_back(&contestants.emplace_back(bench.contestant(entry)));
    }
    struct Enough {};
    Reel reel;
    std::uint64_t steps = 0;
    const auto spectator = [&](const match::RoundReport& round) {
      if (++steps > known) reel.add(round);
      // Early steps go singly, so that a short match loses none to a crash.
      if (reel.outcomes.size() >= std::clamp<std::uint64_t>(steps / 256, 1, longest_reel)) {
        send(std::exchange(reel, {}));
      }
      if (!round.opening && round.round + 1 == rounds) throw Enough{};
    };
    try {
      match::Referee(rules, {.whereabouts = &bench.whereabouts(), .spectator = spectator})
          .play({&fixture, 1});
    } catch (const Enough&) {
      // The caller wants no later round.
    }
    send(reel);
  }
};
const bool offered = offer_task<ViewingTask>();

}  // namespace

std::optional<Mishap> watch(Session& session, const Viewing& viewing, bool in_process,
                            const std::function<void(const match::RoundReport&)>& visit) {
  constexpr std::uint64_t longest_reel = 1024;
  ViewingTask task{viewing, 0, in_process ? 1 : longest_reel};
  task.rules.record = {};
  const std::uint64_t opening = task.rules.random_opening;
  std::uint64_t steps = 0;
  match::RoundReport round;
  const auto receive = [&](Reel&& reel) {
    for (std::size_t step = 0; step < reel.outcomes.size(); ++step, ++steps) {
      reel.read(step, viewing.seats.size(), round);
      round.opening = steps < opening;
      round.round = round.opening ? steps : steps - opening;
      visit(round);
    }
  };
  if (in_process) return perform_here(session.plugins(), task, receive);

  auto mishap = perform(session.pool(), task, receive);
  if (mishap && mishap->round > 0 && steps < opening + mishap->round) {
    // The last reel went down with the worker, so play again up to the round before.
    task.known = steps;
    task.rounds = mishap->round;
    task.longest_reel = 1;
    perform(session.pool(), task, receive);
  }
  return mishap;
}

}  // namespace tourney::run
