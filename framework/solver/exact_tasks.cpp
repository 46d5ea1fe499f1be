#include "solver/exact_tasks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "solver/long_run.hpp"
#include "solver/markov/intractable.hpp"
#include "solver/match_payoffs.hpp"

namespace tourney::host {
namespace {

ExactSide side_of(const Game& game, const std::vector<double>& shares, std::size_t seat) {
  ExactSide side;
  const auto opponents = static_cast<double>(game.seats() - 1);
  for (std::size_t outcome = 0; outcome < shares.size(); ++outcome) {
    const double own = game.payoffs[seat][outcome];
    side.payoff += shares[outcome] * own;
    if (game.action_of(outcome, seat) == 0) side.cooperation += shares[outcome];
    for (std::size_t opponent = 0; opponent < game.seats(); ++opponent) {
      if (opponent == seat) continue;
      const double other = game.payoffs[opponent][outcome];
      side.opponent_payoff += shares[outcome] * other / opponents;
      if (own != other) side.relative += std::copysign(shares[outcome], own - other) / opponents;
    }
  }
  side.mutual_cooperation = shares.front();
  if (!game.has_cooperation()) side.cooperation = side.mutual_cooperation = NAN;
  return side;
}

/// Makes the machines of a task's entrants, and works out its items.
class Solver {
 public:
  Solver(WorkerContext& context, const Rules& rules, const std::vector<TaskEntrant>& entrants)
      : context_(&context),
        referee_(&context.referee(rules)),
        rules_(&rules),
        entrants_(&entrants) {}

  void solve(ExactPlayer& player) {
    const Machine machine = make(player.entrant, player.seat);
    player.states = static_cast<std::uint32_t>(machine.table_states());
    if (rules_->game.seats() == 2) player.response = best_response(machine, *rules_, player.seat);
  }

  void solve(ExactPairing& pairing) {
    const std::vector<const Machine*> seats = machines_for(pairing.members);
    const std::vector<double> shares = outcome_shares(seats, *rules_);
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      pairing.sides.push_back(side_of(rules_->game, shares, seat));
    }
  }

  void solve(TablePlayer& player) { player.random = make(player.entrant, 0).random(); }

  void solve(TablePairing& pairing) {
    pairing.payoffs = match_payoffs(machines_for(pairing.members), *rules_);
  }

 private:
  std::vector<const Machine*> machines_for(const Pairing& pairing) {
    std::vector<const Machine*> seats;
    for (const std::uint32_t entrant : pairing) {
      const std::pair<std::uint32_t, std::uint32_t> key(entrant, seats.size());
      auto kept = machines_.find(key);
      if (kept == machines_.end()) kept = machines_.emplace(key, make(entrant, key.second)).first;
      seats.push_back(&kept->second);
    }
    return seats;
  }

  Machine make(std::uint32_t entrant, std::uint32_t seat) {
    constexpr std::size_t most_states = 4096;
    constexpr std::size_t most_rows = std::size_t{1} << 21U;
    const Automaton table =
        referee_->automaton(context_->load_entrant((*entrants_)[entrant]), seat,
                            std::min(most_states, most_rows / rules_->game.outcomes()));
    if (table.states == 0) throw Intractable(table.reason);
    return {table, *rules_, seat};
  }

  WorkerContext* context_;
  Referee* referee_;
  const Rules* rules_;
  const std::vector<TaskEntrant>* entrants_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Machine> machines_;
};

}  // namespace

template <class Item>
void ExactTask<Item>::perform(WorkerContext& context, const Send<Reply>& send) const {
  Solver solver(context, rules, entrants);
  Reply solved = items;
  for (Item& item : solved) {
    // Shows the watchdog progress, since solving a pairing may make no call into a plugin.
    ++context.marker().calls;
    try {
      solver.solve(item);
    } catch (const Intractable& error) {
      item.reason = error.what();
    } catch (const Fault& fault) {
      if (!fault.refusal) throw;
      item.reason = fault.what();
    }
  }
  send(solved);
}

namespace {
const bool offered = offer_task<ExactTask<ExactPlayer>>() &&
                     offer_task<ExactTask<ExactPairing>>() &&
                     offer_task<ExactTask<TablePlayer>>() && offer_task<ExactTask<TablePairing>>();
}

}  // namespace tourney::host
