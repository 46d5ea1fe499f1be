#include "worker/sandbox/mixed_entrants.hpp"

#include <tourney/ext/settled.h>

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <utility>

#include "match/guard_signals.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/wrapping.hpp"
#include "worker/sandbox/sandbox.hpp"

namespace tourney::host::sandbox {
namespace {

using Member = MixedEntrants::Member;

std::set<std::string> sources_mixed;
std::set<std::string> sources_apart;

/// The real batch of one entrant's lanes.
class Part {
 public:
  Part(const Member& member, const tourney_setup& whole)
      : member_(member), strategy_(member.real->strategy()), whole_(whole), setup_(whole) {}
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  ~Part() {
    if (created_) strategy_.destroy(batch_);
  }

  tourney_status create() {
    sources_mixed.insert(member_.source);
    parameters_.assign(lanes.size(), member_.real->values());
    setup_.lanes = lanes.size();
    setup_.strategy = &strategy_;
    setup_.host = &host_;
    setup_.parameters = parameters_.data();
    stride_ = (lanes.size() / TOURNEY_LANE_BLOCK + 1) * TOURNEY_LANE_BLOCK;
    rows_.resize((first_move_row + setup_.players) * stride_);
    rewards_.resize(stride_);
    for (std::size_t i = 0; i < setup_.players; ++i) moves_.push_back(row(first_move_row + i));
    const tourney_status status = strategy_.create(&setup_, &batch_);
    created_ = status == TOURNEY_OK;
    return set_apart_on_failure(status);
  }

  tourney_status act(std::uint64_t round, std::uint8_t* moves) {
    std::uint8_t* const own = row(chosen_row);
    tourney_status status = strategy_.act(batch_, round, lanes.size(), own);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      if ((moves[lanes[i]] = own[i]) >= setup_.actions[0]) status = TOURNEY_FAILED;
    }
    return set_apart_on_failure(status);
  }

  tourney_status show(bool opening, tourney_round round) {
    round.lanes = lanes.size();
    round.intended = gather(round.intended, row(intended_row));
    round.state = gather(round.state, row(state_row));
    round.next_state = gather(round.next_state, row(next_state_row));
    round.reward = gather(round.reward, rewards_.data());
    for (std::size_t i = 0; i < moves_.size(); ++i) gather(round.moves[i], row(first_move_row + i));
    round.moves = moves_.data();
    return set_apart_on_failure((opening ? strategy_.prime : strategy_.observe)(batch_, &round));
  }

  /// `places` has the new place of each lane of the whole batch, or `gone`.
  tourney_status retire(const std::vector<std::uint32_t>& places) {
    std::vector<tourney_lane_move> moves;
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < lanes.size(); ++i) {
      if (places[lanes[i]] == gone) continue;
      if (i != kept) moves.push_back({i, kept});
      lanes[kept++] = places[lanes[i]];
    }
    const bool changed = kept < lanes.size();
    lanes.resize(kept);
    if (!changed || kept == 0) return TOURNEY_OK;
    return set_apart_on_failure(strategy_.retire(batch_, moves.data(), moves.size(), kept));
  }

  static constexpr std::uint32_t gone = UINT32_MAX;
  /// For each of its own, the lane of the whole batch.
  std::vector<std::uint32_t> lanes;

 private:
  enum Row : std::size_t { chosen_row, intended_row, state_row, next_state_row, first_move_row };

  std::uint8_t* row(std::size_t number) { return &rows_[number * stride_]; }

  template <class T>
  const T* gather(const T* whole, T* own) const {
    if (whole == nullptr) return nullptr;
    for (std::size_t i = 0; i < lanes.size(); ++i) own[i] = whole[lanes[i]];
    return own;
  }

  [[nodiscard]] tourney_status set_apart_on_failure(tourney_status status) const {
    if (status != TOURNEY_OK && !GuardSignals::restart) MixedEntrants::set_apart(member_.source);
    return GuardSignals::restart ? TOURNEY_FAILED : status;
  }

  const Member& member_;
  const tourney_strategy& strategy_;
  const tourney_setup& whole_;
  tourney_setup setup_;
  tourney_host host_{
      sizeof host_, this,
      [](void* context, std::uint32_t lane) -> std::uint64_t {
        const Part& part = *static_cast<Part*>(context);
        if (lane >= part.lanes.size()) return 0;
        return part.whole_.host->stream_key(part.whole_.host->context, part.lanes[lane]);
      },
      [](void* /*context*/, const char* /*reason*/) {},
      [](void* context) { MixedEntrants::set_apart(static_cast<Part*>(context)->member_.source); }};
  std::vector<const tourney_value*> parameters_;
  void* batch_ = nullptr;
  bool created_ = false;
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> rows_;
  std::vector<const std::uint8_t*> moves_;
  std::vector<double> rewards_;
};

class MixedBatch {
 public:
  explicit MixedBatch(const tourney_setup& setup) : lanes_(setup.lanes) {
    for (std::uint32_t lane = 0; lane < lanes_; ++lane) {
      const auto* member = reinterpret_cast<const Member*>(setup.parameters[lane][0].integer);
      parts_.try_emplace(member, *member, setup).first->second.lanes.push_back(lane);
    }
  }

  tourney_status create() {
    return each_part([](Part& part) { return part.create(); });
  }
  tourney_status show(bool opening, const tourney_round& round) {
    return each_part([&](Part& part) { return part.show(opening, round); });
  }
  tourney_status act(std::uint64_t round, std::uint32_t /*lanes*/, std::uint8_t* moves) {
    return each_part([&](Part& part) { return part.act(round, moves); });
  }

  tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
    std::vector<std::uint32_t> origins(lanes_);
    std::iota(origins.begin(), origins.end(), 0);
    for (const auto [from, to] : moves) origins[to] = origins[from];
    std::vector places(std::exchange(lanes_, lanes), Part::gone);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) places[origins[lane]] = lane;
    const tourney_status status = each_part([&](Part& part) { return part.retire(places); });
    std::erase_if(parts_, [](const auto& part) { return part.second.lanes.empty(); });
    return status;
  }

 private:
  template <class Visit>
  tourney_status each_part(const Visit& visit) {
    for (auto& [member, part] : parts_) {
      if (const tourney_status status = visit(part); status != TOURNEY_OK) return status;
    }
    return TOURNEY_OK;
  }

  std::map<const Member*, Part> parts_;
  std::uint32_t lanes_;
};

/// It claims no footprint. An entrant that is too large for its lanes fails, and is set apart.
const tourney_strategy& mixed_strategy() {
  // Its value is the address of a Member.
  static constexpr tourney_parameter who{
      sizeof who, TOURNEY_INTEGER, TOURNEY_PER_LANE, "who", "", {}, 0, 0, nullptr};
  static constexpr const tourney_parameter* parameters = &who;
  static const tourney_strategy strategy = [] {
    tourney_strategy made{};
    made.size = sizeof made;
    made.id = "mixed";
    made.parameter_count = 1;
    made.parameters = &parameters;
    route_to_batch<MixedBatch>(made);
    return made;
  }();
  return strategy;
}

}  // namespace

MixedEntrants::MixedEntrants(const Rules& rules, const std::vector<LoadedEntrant>& entrants,
                             const std::vector<TaskEntrant>& sent) {
  if (rules.learning_lasts() || rules.society || rules.record.probes || rules.record.policies)
    return;
  const auto in_sandbox = [](const TaskEntrant& entrant) {
    return !entrant.bundled && Sandbox::of(entrant.source) != nullptr;
  };
  if (std::none_of(sent.begin(), sent.end(), in_sandbox)) return;
  members_.reserve(entrants.size());
  for (const LoadedEntrant& entrant : entrants) {
    const TaskEntrant& described = sent[members_.size()];
    Member& member = members_.emplace_back(Member{&entrant, described.source});
    // One that can promise to repeat a cycle gains more by that.
    member.sandboxed =
        in_sandbox(described) && entrant.extension<tourney_settled>(TOURNEY_EXT_SETTLED) == nullptr;
    // Any other could crash the worker.
    const bool safe = member.sandboxed || described.bundled;
    if (!safe || sources_apart.contains(member.source)) continue;
    // A learner may be large.
    if (!entrant.lasting().plain() || entrant.is_learner()) continue;
    member.stand_in = std::make_unique<LoadedEntrant>(
        mixed_strategy(), entrant.name(),
        std::vector{Value{reinterpret_cast<std::intptr_t>(&member), 0, ""}}, entrant.stream_key(),
        entrant.noise());
  }
}

bool MixedEntrants::substitute(std::span<const LoadedEntrant*> seats) const {
  if (members_.empty()) return false;
  const auto member = [&](const LoadedEntrant* real) -> const Member& {
    return members_[real - members_.front().real];
  };
  const auto sandboxed = [&](const LoadedEntrant* real) { return member(real).sandboxed; };
  const auto mixes = [&](const LoadedEntrant* real) { return member(real).stand_in != nullptr; };
  if (std::none_of(seats.begin(), seats.end(), sandboxed)) return false;
  if (!std::all_of(seats.begin(), seats.end(), mixes)) return false;
  for (const LoadedEntrant*& seat : seats) seat = member(seat).stand_in.get();
  return true;
}

bool MixedEntrants::set_apart(const std::string& source) {
  if (sources_mixed.erase(source) == 0) return false;
  sources_apart.insert(source);
  if (Sandbox* sandbox = Sandbox::of(source)) sandbox->forget_failure();
  Meter::over_budget = false;
  return GuardSignals::restart = true;
}

}  // namespace tourney::host::sandbox
