#include "standings/tables/action_shares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "output/text_table.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_players = 30;
constexpr std::size_t most_actions = 6;

struct Share {
  std::string action;
  double share = 0;
};

/// In the game's order. Actions of different seats are one if they have one name.
using Shares = std::vector<Share>;

void add(Shares& sums, const std::vector<std::string>& names, const std::vector<double>& shares,
         double weight) {
  for (std::size_t action = 0; action < names.size(); ++action) {
    const auto known = std::find_if(sums.begin(), sums.end(),
                                    [&](const Share& sum) { return sum.action == names[action]; });
    Share& sum = known != sums.end() ? *known : sums.emplace_back(Share{names[action]});
    sum.share += weight * shares[action];
  }
}

/// Of many actions, only the most played.
std::string described(Shares sums, double opponents) {
  const bool many = sums.size() > most_actions;
  if (many) {
    std::stable_sort(sums.begin(), sums.end(),
                     [](const Share& a, const Share& b) { return a.share > b.share; });
    sums.resize(most_actions);
  }
  std::string text;
  for (const Share& sum : sums) {
    text += fmt::format("{} {:5.1f}%   ", sum.action, 100 * sum.share / opponents);
  }
  return many ? text + "..." : text;
}

/// `add_seat(sums, tally, seat, weight)` adds the shares of one seat in one pairing.
template <class AddSeat>
void print_shares(std::FILE* out, const Tournament& tournament, const Tallies& tallies,
                  const Standings& standings, const char* title, AddSeat add_seat) {
  std::map<std::uint32_t, Shares> by_entrant;
  PlayedPairings(tournament, tallies).each_pairing([&](const PlayedPairing& played) {
    if (!played.ranked) return;
    const Tally tally = Tally::decode(*played.tally);
    for (std::size_t seat = 0; seat < played.pairing.size(); ++seat) {
      add_seat(by_entrant[played.pairing[seat]], tally, seat,
               played.weight / std::popcount(seats_held(played.pairing, seat)));
    }
  });

  constexpr auto left = TextTable::Align::left;
  TextTable table({{"Player", left}, {title, left}});
  for (const Standing& standing : standings) {
    table.add({(*tournament.entrants)[standing.entrant].name,
               described(by_entrant[standing.entrant], static_cast<double>(standing.opponents))});
  }
  fmt::print(out, "\n");
  table.print(out);
}

}  // namespace

void print_action_shares(std::FILE* out, const Tournament& tournament, const Tallies& tallies,
                         const Standings& standings) {
  const Game& game = tournament.rules.game;
  if (standings.empty() || standings.size() > most_players) return;
  if (game.has_cooperation() && game.states.empty()) return;
  const SideReader reader(tournament.rules);
  if (!game.has_cooperation()) {
    print_shares(out, tournament, tallies, standings, "Share of each action",
                 [&](Shares& sums, const TallyView& tally, std::size_t seat, double weight) {
                   add(sums, game.actions[seat], reader.action_shares(tally, 1U << seat), weight);
                 });
  }
  if (game.states.empty()) return;
  std::vector<std::string> names;
  names.reserve(game.states.size());
  for (const GameState& state : game.states) names.push_back(state.name);
  print_shares(out, tournament, tallies, standings, "Share of rounds in each state",
               [&](Shares& sums, const TallyView& tally, std::size_t /*seat*/, double weight) {
                 std::vector<double> shares(names.size());
                 for (std::size_t state = 0; state < shares.size(); ++state) {
                   shares[state] = reader.figures().state_share(tally, state).mean;
                 }
                 add(sums, names, shares, weight);
               });
}

}  // namespace tourney::host
