#include "solver/exact.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "model/seats.hpp"
#include "solver/exact_tasks.hpp"

namespace tourney::host {
namespace {

/// The entrant of a player, or those of a pairing.
std::span<std::uint32_t> entrants_of(auto& item) {
  if constexpr (requires { item.members; }) {
    return item.members;
  } else {
    return {&item.entrant, 1};
  }
}

template <class Item>
struct ItemRange {
  const Tournament* tournament;
  std::span<Item> items;
  /// Whether it gets a new worker, which holds no memory from earlier jobs.
  bool fresh = false;
};

/// A job that solves the range. If it fails, each item goes to `retries` alone, to find the cause.
template <class Item>
Job job_for(const ItemRange<Item>& range, std::vector<ItemRange<Item>>& retries) {
  ExactTask<Item> task{range.tournament->rules};
  task.items.assign(range.items.begin(), range.items.end());
  std::vector<std::uint32_t> entrants;
  std::unordered_map<std::uint32_t, std::uint32_t> indices;
  for (Item& item : task.items) {
    for (std::uint32_t& entrant : entrants_of(item)) {
      const auto [index, inserted] = indices.try_emplace(entrant, entrants.size());
      if (inserted) {
        entrants.push_back(entrant);
        task.entrants.push_back(TaskEntrant::of((*range.tournament->entrants)[entrant]));
      }
      entrant = index->second;
    }
  }
  const auto receive = [range, entrants](std::vector<Item>&& solved) {
    for (std::size_t i = 0; i < range.items.size(); ++i) {
      range.items[i] = std::move(solved.at(i));
      for (std::uint32_t& entrant : entrants_of(range.items[i])) entrant = entrants.at(entrant);
    }
  };
  Job job = job_of(task, receive, [range, &retries](const std::optional<TaskFailure>& failure) {
    if (!failure) return;
    if (range.items.size() == 1) {
      if (failure->kind == TaskFailure::Kind::memory && !range.fresh) {
        retries.push_back({range.tournament, range.items, true});
        return;
      }
      range.items.front().reason = "the calculation failed: " + failure->cause;
      return;
    }
    for (Item& item : range.items) retries.push_back({range.tournament, {&item, 1}});
  });
  if (range.fresh) job.place = Job::Place::fresh;
  return job;
}

template <class Item>
void solve(Pool& pool, const std::vector<ItemRange<Item>>& lists,
           const ProgressCallback& progress) {
  std::size_t total = 0;
  for (const ItemRange<Item>& list : lists) total += list.items.size();
  const std::size_t size = std::clamp<std::size_t>(total / 8 / pool.jobs(), 8, 1024);
  std::vector<ItemRange<Item>> ranges;
  for (const auto& [tournament, items, fresh] : lists) {
    for (std::size_t first = 0; first < items.size(); first += size) {
      ranges.push_back({tournament, items.subspan(first, std::min(size, items.size() - first))});
    }
  }
  while (!ranges.empty()) {
    std::vector<ItemRange<Item>> retries;
    pool.perform_all(ranges.size(), [&](std::size_t index) {
      progress(index, ranges.size());
      return job_for(ranges[index], retries);
    });
    ranges = std::move(retries);
  }
}

template <class Item>
void solve(Pool& pool, const Spec& spec, std::vector<Exact>& all, std::vector<Item> Exact::*list,
           const ProgressCallback& progress) {
  std::vector<ItemRange<Item>> lists;
  lists.reserve(all.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    lists.push_back({&spec.tournaments[index], all[index].*list});
  }
  solve(pool, lists, progress);
}

std::vector<ExactPlayer> players_of(const Tournament& tournament) {
  const std::size_t seats = tournament.rules.game.seats();
  std::vector<Seats> taken = seats_held(tournament);
  if (tournament.rules.game.symmetric()) {
    for (Seats& held : taken) held |= 1U;
  }
  std::vector<ExactPlayer> players;
  players.reserve(taken.size());
  for (std::uint32_t entrant = 0; entrant < taken.size(); ++entrant) {
    for (std::uint32_t seat = 0; seat < seats; ++seat) {
      if (taken[entrant] == 0 || (taken[entrant] >> seat & 1U) != 0) {
        players.push_back({entrant, seat});
      }
    }
  }
  return players;
}

void list_pairings(const Tournament& tournament, Exact& exact) {
  for (std::uint64_t number = 0; number < tournament.pairings.size(); ++number) {
    Pairing pairing = tournament.pairings[number];
    std::size_t seat = 0;
    while (seat < pairing.size() && exact.player(pairing[seat], seat).states > 0) ++seat;
    if (seat == pairing.size()) exact.pairings.push_back({std::move(pairing)});
  }
}

}  // namespace

const ExactPlayer& Exact::player(std::uint32_t entrant, std::size_t seat) const {
  return *std::partition_point(players.begin(), players.end(), [&](const ExactPlayer& other) {
    return other.entrant != entrant ? other.entrant < entrant : other.seat < seat;
  });
}

std::vector<Exact> analyse(Pool& pool, const Spec& spec, const ProgressCallback& progress) {
  std::vector<Exact> all;
  all.reserve(spec.tournaments.size());
  for (const Tournament& tournament : spec.tournaments) {
    all.push_back({players_of(tournament), {}});
  }
  solve(pool, spec, all, &Exact::players, progress);
  for (std::size_t index = 0; index < all.size(); ++index) {
    list_pairings(spec.tournaments[index], all[index]);
  }
  solve(pool, spec, all, &Exact::pairings, progress);
  return all;
}

std::vector<TablePlayer> find_tables(Pool& pool, const Tournament& tournament) {
  std::vector<TablePlayer> players(tournament.entrants->size());
  for (std::uint32_t entrant = 0; entrant < players.size(); ++entrant) {
    players[entrant].entrant = entrant;
  }
  solve<TablePlayer>(pool, {{&tournament, players}}, [](std::uint64_t, std::uint64_t) {});
  return players;
}

void solve_matches(Pool& pool, const Tournament& tournament, std::vector<TablePairing>& pairings,
                   const ProgressCallback& progress) {
  solve<TablePairing>(pool, {{&tournament, pairings}}, progress);
}

}  // namespace tourney::host
