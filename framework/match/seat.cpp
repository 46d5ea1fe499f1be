#include "match/seat.hpp"

#include <fmt/format.h>
#include <tourney/ext/automaton.h>

#include <algorithm>
#include <cfenv>
#include <limits>

#include "match/abi_size.hpp"
#include "match/guard_signals.hpp"
#include "match/kernels/simd.hpp"
#include "match/lasting/policies.hpp"

namespace tourney::host {
namespace {

/// Flush-to-zero has no portable query, so this looks at its effect.
bool arithmetic_is_standard() {
  volatile double tiny = std::numeric_limits<double>::min();
  tiny = tiny / 2;
  return tiny != 0 && std::fegetround() == FE_TONEAREST && fegetexcept() == 0;
}

}  // namespace

Seat::Seat(const Rules& rules, std::uint32_t number, LaneSpan& lanes, CallMarker& marker,
           bool careful)
    : number_(number),
      lanes_(&lanes),
      marker_(&marker),
      careful_(careful),
      rules_(&rules),
      view_(rules.game, number) {
  const Game& game = rules.game;
  players_.push_back(number);
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    if (seat != number) players_.push_back(seat);
  }
  for (const std::vector<std::string>& actions : view_.actions) {
    actions_.push_back(static_cast<std::uint32_t>(actions.size()));
    auto& names = names_.emplace_back();
    for (const std::string& name : actions) names.push_back(name.c_str());
    name_lists_.push_back(names.data());
  }
  for (const GameState& state : game.states) state_names_.push_back(state.name.c_str());
  if (state_names_.empty()) state_names_.push_back("");
  const bool revealed = rules.reveal.opponent_payoffs && game.signals.empty();
  for (const std::size_t seat : std::span(players_).first(revealed ? players_.size() : 1)) {
    const auto& payoffs = payoffs_.emplace_back(view_.payoffs_of(game, seat));
    state_payoff_lists_.push_back(payoffs.data());
    payoff_lists_.push_back(&payoffs[game.start * view_.outcomes]);
  }
  setup_.size = sizeof setup_;
  setup_.vector_bits = vector_bits();
  setup_.seat = number;
  setup_.players = static_cast<std::uint32_t>(actions_.size());
  setup_.outcomes = static_cast<std::uint32_t>(view_.outcomes);
  setup_.actions = actions_.data();
  setup_.action_names = name_lists_.data();
  setup_.payoffs = payoff_lists_.front();
  setup_.all_payoffs = revealed ? payoff_lists_.data() : nullptr;
  setup_.rounds = rules.reveal.rounds ? rules.rounds : 0;
  setup_.states = static_cast<std::uint32_t>(game.state_count());
  setup_.start_state = game.start;
  setup_.traits = view_.traits;
  setup_.state_names = state_names_.data();
  setup_.movers = view_.movers.data();
  setup_.state_payoffs = state_payoff_lists_.front();
  setup_.all_state_payoffs = revealed ? state_payoff_lists_.data() : nullptr;
  const PayoffRange rewards = game.payoff_range(number);
  setup_.lowest_reward = rewards.low;
  setup_.highest_reward = rewards.high;
  setup_.mean_payoffs = game.signals.empty() ? nullptr : view_.mean_payoffs.data();
}

void Seat::prepare() {
  strategy_ = &entrant().strategy();
  parameters_.resize(live());
  const BatchedPairing* batched = nullptr;
  std::size_t pairings = 0;
  const tourney_value* values = nullptr;
  const tourney_value** out = parameters_.data();
  for (const Lane& lane : *lanes_) {
    if (lane.batched != batched) {
      ++pairings;
      values = (rotates() ? entrant() : *lane.batched->pairing->seats[number_]).values();
    }
    batched = lane.batched;
    *out++ = values;
  }
  host_.context = this;
  setup_.host = &host_;
  setup_.lanes = live();
  setup_.one_pairing = pairings == 1 ? 1 : 0;
  setup_.strategy = strategy_;
  setup_.parameters = parameters_.data();
  const bool revealed = rules_->reveal.noise;
  setup_.noise = revealed ? rules_->noise_of(seated().noise()) : -1;
  setup_.perception_noise = revealed ? rules_->perception_noise_of(seated().noise()) : -1;
  reason_.clear();
}

tourney_lane_bytes Seat::footprint() {
  prepare();
  enter();
  const auto* functions = entrant().extension<tourney_footprint>(TOURNEY_EXT_FOOTPRINT);
  const auto bytes = functions != nullptr ? functions->measure(&setup_) : tourney_lane_bytes{};
  leave();
  return bytes;
}

void Seat::create(bool probing) {
  prepare();
  probing_ = probing && !rotates();
  learner_ = {};
  frozen_.reset();
  if (follower_) follower_->start(live());
  if (stand_in_table_) {
    stand_in_ = std::make_unique<TablePlayers>(*stand_in_table_, setup_, *kernels_);
    return stand_in(TablePlayers::strategy, stand_in_.get());
  }
  if (entrant().lasting().plain() && !rules_->learning_lasts()) return create_plugin(probing_);
  create_learner(probing_);
}

void Seat::stand_in(const tourney_strategy& functions, void* batch) {
  strategy_ = &functions;
  batch_ = batch;
  settled_ = nullptr;
  probes_ = nullptr;
  probe_names_.clear();
}

void Seat::create_plugin(bool probing) {
  enter();
  settled_ = entrant().extension<tourney_settled>(TOURNEY_EXT_SETTLED);
  probes_ = probing ? entrant().extension<tourney_probes>(TOURNEY_EXT_PROBES) : nullptr;
  setup_.probing = probes_ != nullptr ? 1 : 0;
  const tourney_status status = strategy_->create(&setup_, &batch_);
  created_ = status == TOURNEY_OK;
  probe_names_.resize(created_ && probes_ != nullptr ? probes_->count(batch_) : 0);
  for (std::uint32_t i = 0; i < probe_names_.size(); ++i)
    probe_names_[i] = probes_->name(batch_, i);
  leave(status);
}

void Seat::watch(const std::array<kernels::Moves, 2>& moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    choices_[i] = moves[i].intended + number_ * moves[i].stride;
    moves_[i].clear();
    for (const std::size_t seat : players_)
      moves_[i].push_back(moves[i].executed + seat * moves[i].stride);
    rounds_[i] = {sizeof(tourney_round), live(),  0,       choices_[i],
                  moves_[i].data(),      nullptr, nullptr, nullptr};
  }
}

void Seat::watch(const Sight& sight) {
  for (std::size_t i = 0; i < rounds_.size(); ++i) {
    moves_[i] = sight.moves;
    rounds_[i].moves = moves_[i].data();
    rounds_[i].state = sight.state;
    rounds_[i].next_state = sight.next_state;
    rounds_[i].reward = sight.reward;
  }
}

void Seat::destroy() noexcept {
  if (!created_) return;
  created_ = false;
  enter();
  strategy_->destroy(batch_);
  marker_->seat.store(CallMarker::host, std::memory_order_relaxed);
}

bool Seat::ready(std::uint64_t round) {
  if (frozen_) return true;
  enter();
  const auto* request = entrant().extension<SlowMoveRequest>(SlowMoveRequest::id);
  const bool has_moves = request == nullptr || request->ready(batch_, round, live());
  leave();
  return has_moves;
}

void Seat::retire(std::span<const tourney_lane_move> moves) {
  for (tourney_round& round : rounds_) round.lanes = live();
  if (follower_) follower_->move_lanes(moves);
  enter();
  leave(strategy_->retire(batch_, moves.data(), static_cast<std::uint32_t>(moves.size()), live()));
}

void Seat::screen(std::uint8_t* candidates) {
  if (settled_->screen == nullptr) return;
  enter();
  settled_->screen(batch_, live(), candidates);
  leave();
}

bool Seat::repeats(std::uint32_t lane, std::uint64_t round, std::span<const std::uint16_t> cycle) {
  cycle_.resize(cycle.size());
  for (std::size_t i = 0; i < cycle.size(); ++i) cycle_[i] = view_.seen[cycle[i]];
  const tourney_cycle proposal{sizeof proposal, static_cast<std::uint32_t>(cycle.size()), round,
                               cycle_.data()};
  enter();
  const bool promised = settled_->repeats(batch_, lane, &proposal) != 0;
  leave();
  return promised;
}

std::span<const double> Seat::read_probes(std::uint32_t lane) {
  probe_values_.resize(probe_names_.size());
  if (probe_values_.empty()) return {};
  enter();
  leave(probes_->read(batch_, lane, probe_values_.data()));
  return probe_values_;
}

Automaton Seat::automaton(std::uint32_t max_states) {
  Automaton automaton;
  if (!seated().lasting().plain()) {
    if (frozen_ && !rotates() && !lanes_->front().random) {
      return automaton_of(frozen_->policy(0), setup_.start_state, max_states);
    }
    automaton.reason = rotates() ? "it is another player in each episode"
                       : frozen_ ? "its policy differs between repetitions; pick one with `from: "
                                   "{run: FOLDER, repetition: 0}`"
                                 : "it is a learner with no fixed table";
    return automaton;
  }
  const tourney_table* table = nullptr;
  reason_ = "it is not finite-state, or its plugin gives no table of its states";
  enter();
  const auto* functions = entrant().extension<tourney_automaton>(TOURNEY_EXT_AUTOMATON);
  tourney_status status =
      functions != nullptr ? functions->describe(batch_, max_states, &table) : TOURNEY_REFUSED;
  if (status == TOURNEY_OK && is_too_short(*table)) {
    status = TOURNEY_REFUSED;
    reason_ = "the `size` of its table is too small; set it to sizeof(tourney_table)";
  }
  if (status == TOURNEY_OK) {
    automaton.states = table->states;
    automaton.by_game_state = known_members(*table).by_game_state != 0;
    automaton.moves.assign(table->moves, table->moves + std::size_t{table->states} * actions_[0]);
    automaton.edges.reserve(table->edge_count);
    for (const tourney_edge& edge : std::span(table->edges, table->edge_count)) {
      automaton.edges.push_back(
          {edge.from, edge.to, edge.intended, edge.outcome, edge.probability});
    }
  }
  leave(status == TOURNEY_REFUSED ? TOURNEY_OK : status);
  if (status == TOURNEY_REFUSED) automaton.reason = reason_;
  return automaton;
}

std::optional<std::string> Seat::validate() {
  if (!entrant().lasting().plain()) return std::nullopt;
  enter();
  const auto* functions = entrant().extension<tourney_validate>(TOURNEY_EXT_VALIDATE);
  // Any other failure recurs in play, where it is reported with its match.
  const bool refused = functions != nullptr && functions->validate(batch_) == TOURNEY_REFUSED;
  leave();
  return refused ? std::optional(reason_) : std::nullopt;
}

void Seat::inspect(tourney_status status) const {
  check_arithmetic();
  if (status == TOURNEY_OK) return;
  Fault failure = fault(reason_.empty() ? "it failed, and gave no reason" : reason_, 0, false);
  failure.refusal = status == TOURNEY_REFUSED && !created_;
  failure.out_of_memory = status == TOURNEY_OUT_OF_MEMORY;
  throw Fault(failure);
}

void Seat::check_arithmetic() const {
  if (arithmetic_is_standard()) return;
  std::fesetenv(FE_DFL_ENV);
  Fault failure = fault(
      "it changed the floating-point mode (flush-to-zero, rounding or traps), which would change "
      "other players' arithmetic",
      0, false);
  failure.exact = failure.exact && careful_;
  throw Fault(failure);
}

Fault Seat::fault(const std::string& cause, std::size_t lane, bool exact) const {
  Fault failure(cause);
  // A lane of a society is an agent, and the marker has the society.
  exact = exact && marker_->lanes != 1;
  failure.pairing = exact ? (*lanes_)[lane].batched->number : marker_->pairing.load();
  failure.repetition = exact ? (*lanes_)[lane].repetition : marker_->repetition.load();
  failure.seat = blamed_;
  failure.round = marker_->round;
  failure.episode = marker_->episode;
  failure.exact = exact || marker_->lanes == 1;
  return failure;
}

Fault Seat::illegal_move(unsigned move, std::size_t lane) const {
  Fault failure = fault(
      fmt::format("it played an illegal move, {}{}; its moves are 0 to {}", move,
                  move == UINT8_MAX ? " (or one that is negative or larger)" : "", actions_[0] - 1),
      lane, true);
  failure.illegal_move = true;
  return failure;
}

std::uint64_t Seat::stream_key(void* context, std::uint32_t lane) {
  const Seat& seat = *static_cast<const Seat*>(context);
  if (lane >= seat.live()) return 0;
  Lane& match = (*seat.lanes_)[lane];
  match.random = true;
  return Streams::in_episode(match.key(seat.number_, Purpose::player), seat.episode_);
}

void Seat::note_outside_randomness(void* context) {
  const Seat& seat = *static_cast<const Seat*>(context);
  for (Lane& lane : *seat.lanes_) {
    lane.random = true;
    if (lane.batched->played != nullptr) lane.played().irreproducible_seats |= 1U << seat.number_;
  }
}

void Seat::explain(void* context, const char* reason) {
  static_cast<Seat*>(context)->reason_ = reason != nullptr ? reason : "";
}

}  // namespace tourney::host
