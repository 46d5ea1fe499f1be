#include "plugin/guard/claims.hpp"

#include <tourney/random.h>

#include <map>
#include <set>
#include <span>
#include <tuple>

namespace tourney::host {
namespace {

bool goes_on(std::uint64_t round, std::uint64_t first_round, Deadline deadline) {
  const std::uint64_t played = round - first_round;
  return round < GuardSignals::longest_match &&
         (played == 0 || played % 1024 != 0 || Deadline::clock::now() < deadline);
}

std::uint32_t replies_of(const WatchedBatch& player) {
  return player.setup().outcomes / player.setup().actions[0];
}

}  // namespace

bool keeps_to(WatchedBatch& player, const tourney_cycle& cycle, Deadline deadline) {
  player.imaginary = true;
  for (std::uint64_t round = cycle.round; goes_on(round, cycle.round, deadline); ++round) {
    const std::uint32_t outcome = cycle.outcomes[(round - cycle.round) % cycle.period];
    if (player.act(round) != TOURNEY_OK || player.move() != outcome / replies_of(player) ||
        player.show(round, outcome) != TOURNEY_OK) {
      return false;
    }
  }
  return true;
}

bool follows(const tourney_table& table, const std::function<std::unique_ptr<WatchedBatch>()>& make,
             Deadline deadline) {
  std::multimap<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::uint32_t> edges;
  for (const tourney_edge& edge : std::span(table.edges, table.edge_count)) {
    if (edge.to >= table.states) return false;
    edges.emplace(std::tuple(edge.from, edge.intended, edge.outcome), edge.to);
  }
  for (int opponent = 0; opponent < 3; ++opponent) {
    const std::unique_ptr<WatchedBatch> player = make();
    player->imaginary = true;
    if (player->create() != TOURNEY_OK) return false;
    const std::uint32_t actions = player->setup().actions[0];
    const std::uint32_t replies = replies_of(*player);
    const Deadline now = Deadline::clock::now();
    std::set<std::uint32_t> possible{0};
    for (std::uint64_t round = 0; goes_on(round, 0, now + (deadline - now) / (3 - opponent));
         ++round) {
      if (player->act(round) != TOURNEY_OK || player->move() >= actions) return false;
      const std::uint32_t move = player->move();
      const std::uint32_t reply =
          opponent < 2 ? opponent * (replies - 1)
                       : tourney_random_below(tourney_random_word(0, round), replies);
      const std::uint32_t outcome = move * replies + reply;
      for (const std::uint32_t state : std::exchange(possible, {})) {
        if (table.moves[state * actions + move] <= 0) continue;
        for (auto [edge, end] = edges.equal_range({state, move, outcome}); edge != end; ++edge)
          possible.insert(edge->second);
      }
      if (possible.empty() || player->show(round, outcome) != TOURNEY_OK) return false;
    }
  }
  return true;
}

}  // namespace tourney::host
