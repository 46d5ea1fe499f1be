#include "match/society/society.hpp"

#include <algorithm>
#include <atomic>

#include "graph/placement.hpp"
#include "match/chance.hpp"
#include "match/guard_signals.hpp"
#include "match/society/meetings.hpp"

namespace tourney::host {
namespace {

/// Takes a society's totals and pictures as its meetings end.
class Recorder {
 public:
  Recorder(const SocietyParts& parts, SocietyRecord& record)
      : parts_(parts), record_(&record), latest_(parts.rules.society.members.size()) {
    const Rules& rules = parts.rules;
    record.totals.resize((society_periods(rules) + 1) * latest_.size());
    if (parts.repetition == 0 && rules.society.network.shape == Network::Shape::lattice) {
      pictures_ = std::min<std::uint64_t>(
          {most_pictures(parts.types.size()), rules.episodes, rules.record.points + 1});
      last_moves_.resize(parts.agents.slots());
    }
  }

  /// `over` counts the meetings that have ended.
  void end_meeting(std::uint64_t over, Meetings& meetings) {
    const Rules& rules = parts_.rules;
    const std::uint64_t final_start = rules.episodes - final_meetings(rules);
    if (over == period_end(rules, period_) || over == final_start) {
      std::fill(latest_.begin(), latest_.end(), AgentTotals{});
      meetings.collect(latest_);
      add_latest(period_);
      if (over > final_start) add_latest(society_periods(rules));
      if (over == period_end(rules, period_)) ++period_;
    }
    if (pictures_ == 0) return;
    keep_last_moves(over == 1);
    const std::uint64_t gaps = std::max<std::uint64_t>(pictures_ - 1, 1);
    if (over == 1 + (rules.episodes - 1) * record_->pictures.size() / gaps) add_picture(over);
  }

 private:
  void add_latest(std::size_t period) {
    for (std::size_t type = 0; type < latest_.size(); ++type) {
      record_->totals[period * latest_.size() + type] += latest_[type];
    }
  }

  /// An agent that has never met anyone is shown with the move that it would have made.
  void keep_last_moves(bool first_meeting) {
    const std::uint8_t* own = parts_.agents.own;
    const std::uint8_t* playing = parts_.agents.playing.row();
    for (std::uint8_t& move : last_moves_) {
      const std::uint8_t latest = *own++;
      move = (*playing++ | static_cast<std::uint8_t>(first_meeting)) != 0 ? latest : move;
    }
  }

  void add_picture(std::uint64_t meeting) {
    const std::size_t shown = moves_shown(parts_.rules);
    std::vector<std::uint32_t> colours(parts_.types.size());
    for (std::size_t place = 0; place < colours.size(); ++place) {
      const std::uint8_t move = last_moves_[parts_.agents.slot_of()[place]];
      colours[place] = parts_.types[place] * shown + (shown > 1 ? move : 0);
    }
    record_->pictures.push_back(take_picture(static_cast<double>(meeting), colours));
  }

  SocietyParts parts_;
  SocietyRecord* record_;
  /// [type]: since the last time that they were collected.
  std::vector<AgentTotals> latest_;
  std::uint64_t period_ = 0;
  std::uint64_t pictures_ = 0;
  /// [slot]: in the last meeting that the agent took part in.
  std::vector<std::uint8_t> last_moves_;
};

void play_meetings(const SocietyParts& parts, CallMarker& marker, SocietyRecord& record) {
  constexpr auto relaxed = std::memory_order_relaxed;
  const Rules& rules = parts.rules;
  Agents& agents = parts.agents;
  const auto meetings = rules.society.all_neighbours ? meet_all_neighbours(parts)
                        : !rules.game.plain() || any_misperceives(rules, {}) ? meet_in_worlds(parts)
                                                                             : meet_in_pairs(parts);
  Recorder recorder(parts, record);
  for (std::uint64_t meeting = 0; meeting < rules.episodes; ++meeting) {
    marker.episode.store(meeting, relaxed);
    marker.round.store(0, relaxed);
    meetings->arrange();
    agents.start_meeting(meeting);
    for (std::uint32_t round = 0; round < rules.random_opening; ++round) {
      meetings->play_round(0, true);
      agents.prime();
    }
    for (std::uint64_t round = 0; round < rules.rounds; ++round) {
      agents.advance_to(round);
      meetings->play_round(round, false);
    }
    agents.advance_to(rules.rounds);
    recorder.end_meeting(meeting + 1, *meetings);
    agents.end_meeting();
  }
  agents.finish();
}

/// Two agents' moves make one round.
std::uint64_t rounds_in(const SocietyRecord& record, std::size_t types) {
  double moves = 0;
  for (const AgentTotals& totals : std::span(record.totals).first(record.totals.size() - types)) {
    moves += totals.rounds;
  }
  return static_cast<std::uint64_t>(moves / 2);
}

}  // namespace

PlayResult play_societies(const Rules& rules, const Layout& layout, const RefereeOptions& options,
                          const PairingMatches& matches, std::uint64_t pairing) {
  const Society& society = rules.society;
  CallMarker unwatched;
  CallMarker& marker = options.marker != nullptr ? *options.marker : unwatched;
  GuardSignals::longest_match = longest_repetition(rules);
  GuardSignals::witnesses = options.lanes != 1;
  marker.pairing = pairing;
  // Whichever agent fails, the marker then names the very society.
  marker.lanes = 1;

  PlayResult result = PlayResult::blank(rules, layout, matches.repetitions);
  const auto kernels = kernels::Kernels::for_game(layout);
  Placement placement(society.network, society.members);
  for (std::uint64_t repetition = matches.first_repetition; MatchRecord & record : result.records) {
    marker.repetition = record.repetition = repetition;
    marker.episode = marker.round = 0;
    RandomStream random(rules.seed, repetition);
    placement.draw(random);
    Agents agents(rules, options, kernels, marker, matches.seats, placement.types(), repetition);
    const Graph* graph = society.network.well_mixed() ? nullptr : &placement.graph();
    play_meetings({rules, options, kernels, repetition++, graph, placement.types(), agents, random},
                  marker, record.society);
    result.rounds_simulated += rounds_in(record.society, society.members.size());
    for (std::uint32_t type = 0; type < society.members.size(); ++type) {
      if (agents.irreproducible(type)) result.irreproducible_types.push_back(type);
    }
  }
  std::vector<Count>& cells = result.tally.cells;
  cells[Layout::matches] = cells[Layout::random_matches] = matches.repetitions;
  cells[layout.window(Layout::whole_window) + 1] = result.rounds_simulated;
  return result;
}

}  // namespace tourney::host
