#include "solver/exact_tasks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "solver/long_run.hpp"
#include "solver/machine_maker.hpp"
#include "solver/markov/intractable.hpp"
#include "solver/match_means.hpp"

namespace tourney::host {
namespace {

ExactSide side_of(const Game& game, const std::vector<double>& shares, std::size_t seat) {
  ExactSide side;
  const auto opponents = static_cast<double>(game.seats() - 1);
  for (std::size_t event = 0; event < shares.size(); ++event) {
    if (game.outcome_of(event) == 0) side.mutual_cooperation += shares[event];
    const double own = game.payoffs[seat][event];
    side.payoff += shares[event] * own;
    if (game.action_of(event, seat) == 0) side.cooperation += shares[event];
    for (std::size_t opponent = 0; opponent < game.seats(); ++opponent) {
      if (opponent == seat) continue;
      const double other = game.payoffs[opponent][event];
      side.opponent_payoff += shares[event] * other / opponents;
      if (own != other) side.relative += std::copysign(shares[event], own - other) / opponents;
    }
  }
  if (!game.has_cooperation()) side.cooperation = side.mutual_cooperation = NAN;
  return side;
}

/// The values whose means fill in a `StatePlay` for each state, after the two seats' payoffs.
std::vector<EventValues> values_by_state(const Game& game) {
  std::vector<EventValues> values = game.payoffs;
  values.resize(2 + 3 * game.states.size(), EventValues(game.events()));
  for (std::size_t event = 0; event < game.events(); ++event) {
    const std::size_t first = 2 + 3 * game.state_of(event);
    values[first][event] = 1;
    for (const std::size_t seat : {0, 1}) {
      values[first + 1][event] += game.payoffs[seat][event] / 2;
      if (game.action_of(event, seat) == 0) values[first + 2][event] += 0.5;
    }
  }
  return values;
}

/// Makes the machines of a task's entrants, and works out its items.
class Solver {
 public:
  Solver(WorkerContext& context, const Rules& rules, const std::vector<TaskEntrant>& entrants)
      : maker_(context, rules), rules_(&rules), entrants_(&entrants) {}

  void solve(ExactPlayer& player) {
    const Machine machine = make(player.entrant, player.seat);
    player.states = static_cast<std::uint32_t>(machine.table_states());
    if (rules_->game.seats() == 2) player.response = best_response(machine, *rules_, player.seat);
  }

  void solve(ExactPairing& pairing) {
    const std::vector<const Machine*> seats = machines_for(pairing.members);
    const std::vector<double> shares = event_shares(seats, *rules_);
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      pairing.sides.push_back(side_of(rules_->game, shares, seat));
    }
    pairing.state_shares.resize(rules_->game.states.size());
    for (std::size_t event = 0; !pairing.state_shares.empty() && event < shares.size(); ++event) {
      pairing.state_shares[rules_->game.state_of(event)] += shares[event];
    }
  }

  void solve(TablePlayer& player) { player.random = make(player.entrant, 0).random(); }

  void solve(TablePairing& pairing) {
    const Game& game = rules_->game;
    const std::vector<const Machine*> seats = machines_for(pairing.members);
    const bool by_state = !game.states.empty() && pairing.members[0] == pairing.members[1];
    const std::vector<double> means = by_state ? match_means(seats, *rules_, values_by_state(game))
                                               : match_means(seats, *rules_, game.payoffs);
    pairing.payoffs = {means[0], means[1]};
    for (std::size_t first = 2; first < means.size(); first += 3) {
      pairing.states.push_back({means[first], means[first + 1], means[first + 2]});
    }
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
    return maker_.make((*entrants_)[entrant], seat);
  }

  MachineMaker maker_;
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
