#include "machine.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace classics {

Machine opening_with(std::span<const double> first, const Machine& machine) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  // A state of the result is a state of `machine` and how many first moves have been played.
  std::vector<std::pair<std::size_t, std::uint32_t>> reached{{0, 0}};
  std::vector<std::uint32_t> numbers((first.size() + 1) * machine.size(), unseen);
  numbers[0] = 0;
  Machine result;
  while (result.size() < reached.size()) {
    const auto [played, original] = reached[result.size()];
    State& state = result.emplace_back(machine[original]);
    if (played < first.size()) state.cooperation = first[played];
    const std::size_t then = std::min(played + 1, first.size());
    for (std::uint32_t& next : state.next) {
      std::uint32_t& number = numbers[then * machine.size() + next];
      if (number == unseen) {
        number = static_cast<std::uint32_t>(reached.size());
        reached.emplace_back(then, next);
      }
      next = number;
    }
  }
  return result;
}

MachineLanes::MachineLanes(const Setup& setup, Machine (*build)(const Setup&),
                           std::int64_t final_defections, std::array<std::string_view, 2> texts)
    : setup_(&setup.abi()), keys_(setup.lanes()) {
  const tourney_value* const* const parameters = setup.abi().parameters;
  const bool family = !texts[0].empty() && parameters[0] != parameters[setup.lanes() - 1];
  store_ = family ? MachineStore::lasting() : std::make_shared<MachineStore>();
  std::vector<PackedState> starts(setup.lanes());
  MachineStore::Entry entry;
  for (std::uint32_t lane = 0; lane < starts.size(); ++lane) {
    const Setup own = setup.lane(lane);
    if (!own.repeats_previous_lane()) {
      entry = family
                  ? store_->find(own.text(texts[0]), own.text(texts[1]), [&] { return build(own); })
                  : store_->append(build(own));
    }
    starts[lane] = entry.start;
    certain_ &= entry.certain;
    most_states_ = std::max(most_states_, entry.states);
  }
  states_ = {starts, store_->next, store_->cooperation, store_->thresholds};
  if (const auto rounds = setup.rounds(); rounds && final_defections > 0) {
    defects_from_ = std::max<std::int64_t>(*rounds - final_defections, 0);
  }
}

void MachineLanes::fetch_keys(std::uint32_t lanes) {
  const auto draws = [&](std::uint32_t lane) { return (states_[lane] & uncertain_bit) != 0; };
  const tourney_host& host = *setup_->host;
  // The matches of one pairing are all random if one is, so they get their keys together.
  bool all = false;
  for (std::uint32_t lane = 0; setup_->one_pairing != 0 && !all && lane < lanes; ++lane)
    all = draws(lane);
  has_all_keys_ = true;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    if (keys_[lane] == 0 && (all || draws(lane))) keys_[lane] = host.stream_key(host.context, lane);
    has_all_keys_ &= keys_[lane] != 0;
  }
}

void MachineLanes::act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
  if (round >= defects_from_) {
    std::fill_n(moves, lanes, defect);
    return;
  }
  if (!certain_ && !has_all_keys_) fetch_keys(lanes);
  states_.act(certain_ ? nullptr : keys_.row(), round, lanes, moves);
}

void MachineLanes::move_lane(std::uint32_t from, std::uint32_t to) {
  states_.move_lane(from, to);
  keys_[to] = keys_[from];
}

bool MachineLanes::repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
  if (defects_from_ != never) return false;
  PackedState packed = states_[lane];
  // After as many laps as there are states, some lap has begun in the same state twice. In a large
  // machine, finding that out is worth no more than a small part of the play so far.
  const std::size_t affordable = 4 + cycle.round / 32;
  for (std::size_t lap = 0; lap < most_states_; ++lap) {
    if (lap == affordable && most_states_ > 64) return false;
    const PackedState before = packed;
    for (const std::uint16_t outcome : std::span(cycle.outcomes, cycle.period)) {
      if ((packed & ~row_bits) != outcome / 2) return false;
      packed = store_->next[(packed & row_bits) + outcome];
    }
    if (packed == before || packed == states_[lane]) break;
  }
  return true;
}

Table MachineLanes::table(std::uint32_t max_states) const {
  if (defects_from_ != never) throw Refusal("it defects at the end when `rounds` is revealed");
  const std::vector<double>& cooperation = store_->cooperation;
  if (cooperation.size() > max_states) {
    throw Refusal("it has more than " + std::to_string(max_states) + " states");
  }
  Table table;
  for (std::uint32_t state = 0; state < cooperation.size(); ++state) {
    const auto add_edges = [&](std::uint16_t intended) {
      for (std::uint16_t outcome = 0; outcome < 4; ++outcome) {
        table.edges.push_back(
            {state, store_->next[4 * state + outcome] / 4U, intended, outcome, 1});
      }
    };
    add_edges(TOURNEY_OPENING_ROUND);
    for (const Action move : {cooperate, defect}) {
      table.moves.push_back(move == cooperate ? cooperation[state] : 1 - cooperation[state]);
      if (table.moves.back() > 0) add_edges(move);
    }
  }
  return table;
}

}  // namespace classics
