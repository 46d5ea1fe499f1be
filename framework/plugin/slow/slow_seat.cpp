#include "plugin/slow/slow_seat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/outcome.h>
#include <tourney/random.h>

#include <algorithm>
#include <utility>

#include "plugin/guard/guarded_batch.hpp"
#include "plugin/plugins.hpp"
#include "plugin/slow/slow_calls.hpp"

namespace tourney::host {
namespace {

// The texts that are hashed are part of the store's format: a change makes every kept move unknown.

template <class T>
std::string list_of(const T* first, std::size_t count) {
  return fmt::format("[{}]", fmt::join(std::span(first, first != nullptr ? count : 0), " "));
}

/// Its length comes first, so that no two lists of texts run together alike.
std::string with_length(std::string_view text) { return fmt::format("{}:{}", text.size(), text); }

std::string game_text(const tourney_setup& setup) {
  const std::size_t cells = std::size_t{setup.states} * setup.outcomes;
  std::string text = fmt::format("{} {} {} {} {} {} {} {}", setup.seat, setup.rounds, setup.noise,
                                 setup.perception_noise, setup.start_state, setup.traits,
                                 setup.lowest_reward, setup.highest_reward) +
                     list_of(setup.actions, setup.players) + list_of(setup.movers, setup.states) +
                     list_of(setup.state_payoffs, cells) +
                     list_of(setup.mean_payoffs, std::size_t{setup.states} * setup.actions[0]);
  for (const char* name : std::span(setup.state_names, setup.states)) text += with_length(name);
  for (std::uint32_t player = 0; player < setup.players; ++player) {
    for (const char* name : std::span(setup.action_names[player], setup.actions[player])) {
      text += with_length(name);
    }
    if (setup.all_state_payoffs != nullptr) text += list_of(setup.all_state_payoffs[player], cells);
  }
  return text;
}

std::string parameter_text(const tourney_setup& setup, std::uint32_t lane) {
  const auto& files = SlowCalls::instance().settings().file_hashes;
  std::string text;
  for (const tourney_value& value :
       std::span(setup.parameters[lane], setup.strategy->parameter_count)) {
    text += fmt::format("{} {} {}", value.integer, value.real, with_length(value.text));
    if (const auto file = files.find(value.text); file != files.end()) text += file->second;
  }
  return text;
}

}  // namespace

SlowSeat::SlowSeat(GuardedBatch& batch, const tourney_setup& setup, std::string_view plugin_hash)
    : batch_(batch),
      setup_(setup),
      output_owner_(SlowCalls::instance().position().output_owner),
      lanes_(setup.lanes) {
  tell_all(hash_of(with_length(plugin_hash) + with_length(setup.strategy->id) + game_text(setup)));
  for (std::uint32_t lane = 0; lane < setup.lanes; ++lane) tell(lane, parameter_text(setup, lane));
}

SlowSeat::~SlowSeat() {
  for (const Lane& lane : lanes_) {
    if (lane.wanted) SlowCalls::instance().withdraw(*lane.wanted);
  }
}

void SlowSeat::tell(std::uint32_t lane, std::string_view news) {
  std::string& history_hash = lanes_[lane].history_hash;
  history_hash = hash_of(history_hash.append(news));
}

void SlowSeat::tell_all(std::string_view news) {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) tell(lane, news);
}

void SlowSeat::see(bool opening, const tourney_round& round) {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    tell(lane, fmt::format("{} {} {} {} {}", opening ? "opening" : "round", round.intended[lane],
                           tourney_outcome_of(setup_.actions, setup_.players, round.moves, lane),
                           round.next_state != nullptr ? round.next_state[lane] : 0,
                           tourney_reward(&setup_, &round, lane)));
  }
}

void SlowSeat::retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
  for (const auto [from, to] : moves) lanes_[to] = std::move(lanes_[from]);
  lanes_.resize(lanes);
}

void SlowSeat::want(std::uint32_t lane, std::uint64_t round) {
  const tourney_host& host = *setup_.host;
  tell(lane, fmt::format("act {} {}", host.stream_key(host.context, lane), round));
  const auto start = [this, lane, round](tourney_call& call) {
    call.lane = batch_.place_of(lane);
    call.round = round;
    batch_.forward(TOURNEY_EXT_SLOW, &tourney_slow::start, lane, &call);
  };
  const auto wait = batch_.functions<tourney_slow>(TOURNEY_EXT_SLOW, lane).wait;
  SlowCallPosition position = SlowCalls::instance().position();
  position.output_owner = output_owner_;
  lanes_[lane].wanted =
      std::make_unique<WantedMove>(WantedMove{lanes_[lane].history_hash, start, wait, position});
  SlowCalls::instance().want(*lanes_[lane].wanted);
}

bool SlowSeat::ready(std::uint64_t round) {
  setup_.host->note_outside_randomness(setup_.host->context);
  bool all = true;
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    if (!lanes_[lane].wanted) want(lane, round);
    all = all && lanes_[lane].wanted->result;
  }
  return all;
}

tourney_status SlowSeat::act(std::uint64_t round, std::uint8_t* moves) {
  const auto has_fault = [](const Lane& lane) {
    const auto& result = lane.wanted->result;
    return result && result->kind == KeptMove::Kind::fault;
  };
  const auto first_fault = [&] { return std::find_if(lanes_.begin(), lanes_.end(), has_fault); };
  while (!ready(round) && first_fault() == lanes_.end()) SlowCalls::instance().wait();
  if (const auto faulty = first_fault(); faulty != lanes_.end()) {
    setup_.host->explain(setup_.host->context,
                         faulty->wanted->result.value_or(KeptMove{}).text.c_str());
    return TOURNEY_FAILED;
  }
  tourney_status status = TOURNEY_OK;
  for (std::uint32_t lane = 0; lane < lanes_.size() && status == TOURNEY_OK; ++lane) {
    status = take(lane, moves[lane]);
  }
  return status;
}

tourney_status SlowSeat::take(std::uint32_t lane, std::uint8_t& move) {
  const std::unique_ptr<WantedMove> wanted = std::move(lanes_[lane].wanted);
  const KeptMove kept = std::move(wanted->result).value_or(KeptMove{});
  if (const auto& tell_task = SlowCalls::instance().on_played) tell_task(wanted->position, kept);
  const bool missed = kept.kind == KeptMove::Kind::missed;
  move = missed ? replacement(lanes_[lane], wanted->key) : static_cast<std::uint8_t>(kept.move);
  lanes_[lane].last_move = move;
  tell(lane, missed ? "missed" : "answered " + kept.text);
  if (missed || wanted->made_here) return TOURNEY_OK;
  return batch_.forward(TOURNEY_EXT_SLOW, &tourney_slow::recall, lane, batch_.place_of(lane),
                        kept.text.data(), kept.text.size());
}

std::uint8_t SlowSeat::replacement(const Lane& lane, const std::string& key) const {
  const std::string& rule = SlowCalls::instance().settings().missed;
  if (rule == "repeat") return lane.last_move;
  if (rule == "random") {
    return tourney_random_below(std::stoull(key.substr(0, 16), nullptr, 16), setup_.actions[0]);
  }
  const std::span names(setup_.action_names[0], setup_.actions[0]);
  return std::find(names.begin(), names.end(), rule) - names.begin();
}

}  // namespace tourney::host
