#include "match/single_match.hpp"

#include "match/batch.hpp"

namespace tourney::host {

struct SingleMatch::State {
  State(Rules own_rules, PairingMatches own_pairing, CallMarker& marker, bool probing)
      : rules(std::move(own_rules)),
        pairing(std::move(own_pairing)),
        options{.marker = &marker},
        batch(rules, layout, options, probing) {}

  Rules rules;
  PairingMatches pairing;
  RefereeOptions options;
  Layout layout{rules};
  PlayResult result = PlayResult::blank(rules, layout, 1);
  BatchedPairing batched{&pairing, 0, &result,
                         Streams(rules.seed, pairing.seats, rules.several_seat_orders)};
  Lane lane{&batched, pairing.first_repetition, rules.rounds, has_chance(rules, pairing.seats)};
  Batch batch;
  RoundReport report;
};

SingleMatch::SingleMatch(const Rules& rules, const PairingMatches& pairing, CallMarker& marker,
                         bool probing, std::uint64_t number)
    : state_(std::make_unique<State>(rules, pairing, marker, probing)) {
  state_->batched.number = number;
  Batch& batch = state_->batch;
  batch.reset({&state_->lane, 1});
  for (std::uint32_t seat = 0; seat < pairing.seats.size(); ++seat) {
    for (const std::string& name : batch.seats()[seat].probe_names())
      state_->report.probes.push_back({seat, name});
  }
}

SingleMatch::~SingleMatch() = default;

bool SingleMatch::done() const { return state_->batch.done(); }

std::uint64_t SingleMatch::episode() const { return state_->batch.episode(); }

bool SingleMatch::ready() { return state_->batch.ready(); }

const RoundReport& SingleMatch::step(std::span<const std::optional<std::uint8_t>> forced) {
  Batch& batch = state_->batch;
  RoundReport& report = state_->report;
  report.opening = batch.in_opening();
  report.round = batch.round();

  batch.choose();
  for (std::size_t seat = 0; seat < forced.size(); ++seat) {
    *batch.intended(seat) = forced[seat].value_or(*batch.intended(seat));
  }
  batch.step();

  report.intended.clear();
  report.executed.clear();
  report.seen.clear();
  auto probe = report.probes.begin();
  for (std::size_t seat = 0; seat < batch.seats().size(); ++seat) {
    report.intended.push_back(*batch.intended(seat));
    report.executed.push_back(*batch.executed(seat));
    for (std::size_t player = 1; player < batch.seats()[seat].view().actions.size(); ++player) {
      report.seen.push_back(*batch.seen(seat, player));
    }
    for (const double value : batch.seats()[seat].read_probes(0)) probe++->value = value;
  }
  report.outcome = batch.outcome(0);
  report.event = batch.event(0);
  report.next_state = batch.state(0);
  return report;
}

PlayResult SingleMatch::finish() {
  state_->batch.finish();
  return std::move(state_->result);
}

}  // namespace tourney::host
