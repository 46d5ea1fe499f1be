#include "replay/by_hand/hand_match.hpp"

#include <deque>
#include <memory>
#include <utility>

#include "match/players/test_opponent.hpp"
#include "os/interruption.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Plays one more round of the match that the worker holds.
struct HandRoundTask {
  static constexpr const char* name = "round by hand";
  struct Reply {
    RoundReport round;
    bool done = false;
    std::uint64_t next_episode = 0;
    void serialize(auto& archive) {
      archive(round.opening, round.round, round.intended, round.executed, round.outcome,
              round.event, round.seen, round.next_state, done, next_episode);
    }
  };

  Rules rules;
  std::vector<TaskEntrant> opponents;
  std::uint32_t own_seat = 0;
  std::vector<std::uint8_t> earlier_moves;
  /// None in an opening.
  std::optional<std::uint8_t> move;

  struct Held {
    std::deque<LoadedEntrant> entrants;
    std::unique_ptr<SingleMatch> match;
    std::size_t moves = 0;
  };

  void serialize(auto& archive) { archive(rules, opponents, own_seat, earlier_moves, move); }

  /// A guard may have the task start again in any round. Every seat then repeats the moves that
  /// were shown, since an opponent with randomness of its own would choose others.
  [[nodiscard]] std::unique_ptr<Held> rebuild(WorkerContext& context) const {
    auto held = std::make_unique<Held>();
    PairingMatches pairing;
    auto opponent = opponents.begin();
    const std::size_t seats = rules.game.seats();
    for (std::uint32_t seat = 0; seat < seats; ++seat) {
      pairing.seats.push_back(&held->entrants.emplace_back(
          seat == own_seat ? test_opponent(TestOpponent::first_action, "you")
                           : context.load_entrant(*opponent++)));
    }
    held->match = std::make_unique<SingleMatch>(rules, pairing, context.marker());
    for (; held->moves < earlier_moves.size(); held->moves += seats) {
      const std::uint8_t* first = &earlier_moves[held->moves];
      held->match->step(std::vector<std::optional<std::uint8_t>>(first, first + seats));
    }
    return held;
  }

  void perform(WorkerContext& context, const Send<Reply>& send) const {
    static std::unique_ptr<Held> kept;
    // It is kept again only if the round ends well.
    std::unique_ptr<Held> held = std::move(kept);
    if (held && held->moves != earlier_moves.size()) held.reset();
    if (!held) held = rebuild(context);
    std::vector<std::optional<std::uint8_t>> forced(rules.game.seats());
    forced[own_seat] = move;
    SingleMatch& match = *held->match;
    const RoundReport& round = match.step(forced);
    held->moves += forced.size();
    kept = std::move(held);
    send({round, match.done(), match.episode()});
  }
};
const bool offered = offer_task<HandRoundTask>();

}  // namespace

HandMatch::HandMatch(Pool& pool, Rules rules, std::vector<TaskEntrant> opponents,
                     std::uint32_t own_seat)
    : pool_(pool),
      rules_(std::move(rules)),
      opponents_(std::move(opponents)),
      own_seat_(own_seat),
      state_(rules_.game.start) {
  rules_.record = {};
}

bool HandMatch::wants_move() const {
  return !in_opening() && (round() == 0 || rules_.game.moves_in(state_, own_seat_));
}

std::optional<RoundReport> HandMatch::step(std::uint8_t move) {
  std::optional<HandRoundTask::Reply> reply;
  pool_.submit(job_of(
      HandRoundTask{rules_, opponents_, own_seat_, moves_,
                    in_opening() ? std::nullopt : std::optional(move)},
      [&](HandRoundTask::Reply&& received) { reply = std::move(received); },
      [&](const std::optional<TaskFailure>& failure) { failure_ = failure; }));
  while (pool_.unfinished() > 0 && !DeferInterrupts::interrupted()) pool_.wait(0.1);
  pool_.abandon();
  if (!reply) return std::nullopt;
  moves_.insert(moves_.end(), reply->round.intended.begin(), reply->round.intended.end());
  done_ = reply->done;
  const bool starts_anew = std::exchange(episode_, reply->next_episode) != reply->next_episode;
  step_ = starts_anew ? 0 : step_ + 1;
  state_ = starts_anew || reply->round.opening ? rules_.game.start : reply->round.next_state;
  return std::move(reply->round);
}

}  // namespace tourney::host
