#include "policies/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <utility>

#include "os/cpus.hpp"
#include "output/wording.hpp"
#include "tally/layout.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t groups_for_each_thread = 16;

/// The record without its moves, scores and saved bytes, which may be large.
MatchRecord ending_of(const MatchRecord& match) {
  MatchRecord ending{.repetition = match.repetition,
                     .moves = {},
                     .rounds = match.rounds,
                     .stable = match.stable,
                     .last_event = match.last_event,
                     .next_state = match.next_state};
  for (const FinalPlayer& player : match.players) {
    ending.players.push_back(
        {player.learner, player.policy, "", player.table, player.table_states, player.reason});
  }
  return ending;
}

}  // namespace

bool records_policies(const Spec& spec) {
  return std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                     [](const Tournament& tournament) { return tournament.rules.record.policies; });
}

PolicyReport::PolicyReport(const std::filesystem::path& folder, const Spec& spec,
                           const Results& results)
    : spec_(spec),
      results_(results),
      with_(optional_columns(spec)),
      threads_(std::max(1U, std::min(results.jobs, granted_cpus()))),
      files_(folder, spec),
      listings_(spec) {}

void PolicyReport::add(std::size_t tournament, std::uint64_t number, const Pairing& pairing,
                       const std::function<void()>& progress) {
  const Tournament& played = spec_.tournaments[tournament];
  if (!played.rules.record.policies) return;
  if (!tables_ || &tables_->game != &played.rules.game) {
    tables_ = std::make_shared<const GameTables>(played.rules.game);
  }
  const Tally tally = Tally::decode(results_.tallies[tournament][number]);
  const bool random = tally.cells[Layout::random_matches] > 0;
  // A group has a repetition for each seat, and the last also has those that are left over.
  std::vector<MatchRecord> matches;
  const auto queue = [&](std::size_t count, bool ends_pairing) {
    const auto end = matches.begin() + static_cast<std::ptrdiff_t>(count);
    waiting_.push_back({{&played, tables_, pairing}, tournament, ends_pairing, random});
    std::move(matches.begin(), end, std::back_inserter(waiting_.back().group.matches));
    matches.erase(matches.begin(), end);
    if (waiting_.size() == groups_for_each_thread * threads_) examine_waiting();
  };
  results_.each_match(tournament, number, [&](const MatchRecord& match) {
    progress();
    if (match.players.empty()) return;
    matches.push_back(ending_of(match));
    if (matches.size() == 2 * pairing.size()) queue(pairing.size(), false);
  });
  if (!matches.empty()) queue(matches.size(), true);
}

void PolicyReport::commit() {
  examine_waiting();
  files_.commit();
}

void PolicyReport::examine_waiting() {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < waiting_.size(); index = next++) {
      examine(waiting_[index].group);
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads_, waiting_.size())) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
  for (const Waiting& examined : waiting_) write(examined);
  waiting_.clear();
}

void PolicyReport::start_pairing(const RepetitionGroup& group, bool random) {
  const std::vector<Entrant>& entrants = *group.tournament->entrants;
  files_.start(*group.tournament);
  for (std::size_t seat = 0; seat < group.pairing.size(); ++seat) {
    if (!with_.seat && !is_first_seat(group.pairing, seat)) continue;
    std::string key;
    Cells cells(key, with_);
    add_key(cells, RowKey::side, csv_cell(entrants[group.pairing[seat]].name),
            csv_cell(opponents(entrants, group.pairing, seat)), seat);
    sides_.push_back({seat, std::move(key),
                      SideSummary(with_.seat ? 1U << seat : seats_held(group.pairing, seat),
                                  group.tournament->rules.game, random)});
  }
}

void PolicyReport::write(const Waiting& examined) {
  const RepetitionGroup& group = examined.group;
  if (sides_.empty()) start_pairing(group, examined.random);
  for (std::size_t match = 0; match < group.matches.size(); ++match) {
    for (Side& side : sides_) {
      const auto [figures, reason] = side.summary.add(group.findings[match]);
      if (!group.findings[match][side.seat].learner) continue;
      files_.add_repetition(side.key, group.matches[match].repetition, figures, reason);
    }
  }
  for (Side& side : sides_) side.summary.end_group();
  if (!examined.ends_pairing) return;

  const std::vector<Entrant>& entrants = *group.tournament->entrants;
  for (const Side& side : sides_) {
    files_.add_side(side.key, side.summary);
    if (!side.summary.learner) continue;
    const std::string& name = entrants[group.pairing[side.seat]].name;
    listings_.add(examined.tournament,
                  with_.seat ? fmt::format("{} (seat {})", name, side.seat) : name,
                  opponents(entrants, group.pairing, side.seat), side.summary);
  }
  sides_.clear();
}

}  // namespace tourney::host
