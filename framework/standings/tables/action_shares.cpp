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

}  // namespace

void print_action_shares(std::FILE* out, const Tournament& tournament, const Tallies& tallies,
                         const Standings& standings) {
  const Game& game = tournament.rules.game;
  if (game.has_cooperation() || standings.empty() || standings.size() > most_players) return;
  const SideReader reader(tournament.rules);
  std::map<std::uint32_t, Shares> by_entrant;
  PlayedPairings(tournament, tallies).each_pairing([&](const PlayedPairing& played) {
    if (!played.ranked) return;
    const Tally tally = Tally::decode(*played.tally);
    for (std::size_t seat = 0; seat < game.seats(); ++seat) {
      add(by_entrant[played.pairing[seat]], game.actions[seat],
          reader.action_shares(tally, 1U << seat),
          played.weight / std::popcount(seats_held(played.pairing, seat)));
    }
  });

  constexpr auto left = TextTable::Align::left;
  TextTable table({{"Player", left}, {"Share of each action", left}});
  for (const Standing& standing : standings) {
    table.add({(*tournament.entrants)[standing.entrant].name,
               described(by_entrant[standing.entrant], static_cast<double>(standing.opponents))});
  }
  fmt::print(out, "\n");
  table.print(out);
}

}  // namespace tourney::host
