#include "standings/contest/contest.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "model/slow_settings.hpp"
#include "model/suite.hpp"
#include "run/entries/entries.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_points_shown = 8;
constexpr std::size_t opponents_shown = 5;
constexpr std::uint64_t rounds_shown = 300;
constexpr std::uint64_t longest_trial = 1000;

/// Gathers one entry's scores as the pairings go by.
struct EntryScores {
  EntryReport* report = nullptr;
  /// Shared by the entries that play the test opponents alike. 0 if no other does so.
  std::size_t group = 0;
  /// A hash of its payoffs outside that group, in the pairings without chance.
  std::uint64_t evidence = 0;
  /// The sums of a group of pairings, which differ in their order of seats.
  double payoff = 0;
  double other_payoff = 0;
  /// From the lowest payoff to the highest, without the middle.
  std::vector<OpponentScore> extremes;

  void keep_if_extreme(const Tournament& tournament, const Pairing& pairing, std::size_t seat) {
    const auto place = std::partition_point(
        extremes.begin(), extremes.end(), [&](const auto& kept) { return kept.payoff <= payoff; });
    if (extremes.size() == 2 * opponents_shown && place - extremes.begin() == opponents_shown)
      return;
    extremes.insert(place, {&tournament, pairing, seat, payoff, other_payoff});
    if (extremes.size() > 2 * opponents_shown) extremes.erase(extremes.begin() + opponents_shown);
  }
};

bool has_slow_player(const OpponentScore& score) {
  return std::any_of(score.pairing.begin(), score.pairing.end(), [&](std::uint32_t entrant) {
    return is_slow((*score.tournament->entrants)[entrant]);
  });
}

/// Works out the entries' results at one point of the sweep.
class PointReader {
 public:
  PointReader(const Tournament& first, const Standings& standings,
              std::vector<EntryReport>& reports)
      : first_(first), standings_(standings), scores_(first.entrants->size()) {
    for (const Standing& standing : standings) {
      const std::string& name = (*first.entrants)[standing.entrant].name;
      const auto report = std::partition_point(
          reports.begin(), reports.end(), [&](const auto& other) { return other.name < name; });
      if (report == reports.end() || report->name != name) continue;
      scores_[standing.entrant].report = &*report;
      entries_.push_back(standing.entrant);
    }
  }

  /// Groups the entries that make the same moves against the test opponents.
  void try_all(Pool& pool) {
    std::vector<std::uint32_t> tried = entries_;
    std::erase_if(tried,
                  [&](std::uint32_t entry) { return scores_[entry].report->irreproducible; });
    const std::vector<EntryTrial> trials = try_entries(pool, first_, tried, longest_trial);
    std::map<std::string, std::vector<std::uint32_t>> by_signature;
    for (std::size_t i = 0; i < tried.size(); ++i)
      by_signature[trials[i].signature].push_back(tried[i]);
    by_signature.erase("");
    std::size_t groups = 0;
    for (const auto& [signature, members] : by_signature) {
      if (members.size() == 1) continue;
      ++groups;
      for (const std::uint32_t member : members) scores_[member].group = groups;
    }
  }

  void read(const Tournament& tournament, const Tallies& tallies) {
    SideReader reader(tournament.rules);
    PlayedPairings(tournament, tallies).each_pairing([&](const PlayedPairing& played) {
      played.each_side([&](std::size_t seat, Seats seats) {
        if (played.ranked && scores_[played.pairing[seat]].report != nullptr)
          add_side(tournament, played, seat, seats, reader);
      });
    });
  }

  /// Those of a group whose real matches agree too.
  [[nodiscard]] std::vector<std::vector<std::string>> alike() const {
    std::map<std::pair<std::size_t, std::uint64_t>, std::vector<std::string>> by_play;
    for (const std::uint32_t entry : entries_) {
      const EntryScores& own = scores_[entry];
      if (own.group != 0) by_play[{own.group, own.evidence}].push_back(own.report->name);
    }
    std::vector<std::vector<std::string>> groups;
    for (auto& [play, names] : by_play) {
      // An entry that draws in every match has no evidence against it, and stays with the others.
      const auto next = by_play.upper_bound(play);
      if (play.second == 0 && next != by_play.end() && next->first.first == play.first) {
        next->second.insert(next->second.end(), names.begin(), names.end());
        continue;
      }
      std::sort(names.begin(), names.end());
      if (names.size() > 1) groups.push_back(std::move(names));
    }
    std::sort(groups.begin(), groups.end());
    return groups;
  }

  void add_results(std::size_t number, const Contest::Point& point, Session* session) {
    std::map<std::string, std::size_t> group_of;
    for (std::size_t group = 0; group < point.alike.size(); ++group) {
      for (const std::string& name : point.alike[group]) group_of[name] = group;
    }
    std::map<const Tournament*, std::vector<EntryResult*>> to_show;
    for (const Standing& standing : standings_) {
      const EntryScores& own = scores_[standing.entrant];
      if (own.report == nullptr) continue;
      EntryResult& result = own.report->results.emplace_back(
          EntryResult{number, standing, in_pool(standings_, standing.pool).size()});
      const auto middle = own.extremes.begin() + (std::ssize(own.extremes) + 1) / 2;
      result.worst.assign(own.extremes.begin(), middle);
      result.best.assign(own.extremes.rbegin(), std::make_reverse_iterator(middle));
      if (const auto group = group_of.find(own.report->name); group != group_of.end())
        result.alike = group->second;
      // A slow player's moves may cost money.
      const auto shown =
          std::find_if_not(own.extremes.begin(), own.extremes.end(), has_slow_player);
      if (shown == own.extremes.end() || session == nullptr) continue;
      result.shown = *shown;
      to_show[shown->tournament].push_back(&result);
    }
    for (const auto& [tournament, results] : to_show)
      play_again(session->pool(), *tournament, results);
  }

 private:
  void add_side(const Tournament& tournament, const PlayedPairing& played, std::size_t seat,
                Seats held, SideReader& reader) {
    EntryScores& own = scores_[played.pairing[seat]];
    const Seats others = ((1U << played.pairing.size()) - 1) & ~held;
    const double payoff = reader.side(played, held).payoff.mean;
    if (others == 0) return;
    own.payoff += played.weight * payoff;
    own.other_payoff += played.weight * reader.side(played, others).payoff.mean;
    if (own.group != 0 && !tournament.pairings.different_opponents) {
      add_evidence(own, played, held, payoff, reader);
    }
    if (!played.last_of_group) return;
    own.keep_if_extreme(tournament, played.pairing, seat);
    own.payoff = own.other_payoff = 0;
  }

  void add_evidence(EntryScores& own, const PlayedPairing& played, Seats held, double payoff,
                    SideReader& reader) const {
    std::uint64_t opponents = 0;
    for (std::size_t seat = 0; seat < played.pairing.size(); ++seat) {
      if ((held >> seat & 1U) != 0) continue;
      if (scores_[played.pairing[seat]].group == own.group) return;
      opponents += tourney_random_mix(played.pairing[seat] + 1);
    }
    if (reader.figures().random(reader.tally(played))) return;
    // A float, since the order of the seats may change a double's last bits.
    own.evidence +=
        tourney_random_word(opponents, std::bit_cast<std::uint32_t>(static_cast<float>(payoff)));
  }

  static void play_again(Pool& pool, const Tournament& tournament,
                         const std::vector<EntryResult*>& results) {
    std::vector<Pairing> pairings;
    pairings.reserve(results.size());
    for (const EntryResult* result : results) pairings.push_back(result->shown.pairing);
    std::vector<MatchStart> starts = match_starts(pool, tournament, pairings, rounds_shown);
    for (std::size_t i = 0; i < results.size(); ++i) results[i]->match = std::move(starts[i]);
  }

  const Tournament& first_;
  const Standings& standings_;
  /// By entrant.
  std::vector<EntryScores> scores_;
  /// The entrants that are ranked and get a page.
  std::vector<std::uint32_t> entries_;
};

/// The files, and the other entrants that have a log, which are programs.
std::vector<EntryReport> reports_of(const Spec& spec, const Results& results) {
  std::map<std::string, EntryReport> by_name;
  for (const auto& [name, file] : spec.inputs.entries.by_name) by_name[name] = {name, file};
  for (const Entrant& entrant : *spec.tournaments.front().entrants) {
    const std::string& source = entrant.strategy->plugin.native();
    if (!entrant.rotation && results.entries->logs.contains(source))
      by_name[entrant.name] = {entrant.name, source};
  }
  for (Disqualification& fault : disqualifications(spec, results)) {
    if (const auto own = by_name.find(fault.entrant); own != by_name.end())
      own->second.fault = std::move(fault);
  }
  std::vector<EntryReport> reports;
  for (auto& [name, report] : by_name) {
    report.irreproducible = results.irreproducible.contains(name);
    reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace

Contest contest_of(const Spec& spec, const Results& results,
                   const std::vector<Standings>& standings, Session* session) {
  Contest contest{{}, reports_of(spec, results)};
  for (const SweepPoint& point : sweep_points(spec)) {
    const std::size_t number = contest.points.size();
    const Tournament& first = spec.tournaments[point.first];
    PointReader reader(first, standings.at(number), contest.entries);
    if (session != nullptr) reader.try_all(session->pool());
    for (std::size_t i = point.first; i < point.first + point.count; ++i) {
      reader.read(spec.tournaments[i], results.tallies.at(i));
    }
    contest.points.push_back({point.values, first.rank_by, reader.alike()});
    if (number < most_points_shown) reader.add_results(number, contest.points.back(), session);
  }
  EntryRecords records = *results.entries;
  if (session != nullptr) records.append(EntryRecords::of(session->plugins()));
  for (EntryReport& entry : contest.entries) entry.log = std::move(records.logs[entry.source]);
  return contest;
}

}  // namespace tourney::host
