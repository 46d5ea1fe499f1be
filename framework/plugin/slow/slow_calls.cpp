#include "plugin/slow/slow_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>
#include <unordered_set>
#include <utility>

#include "match/guard_signals.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/meter/output_capture.hpp"

namespace tourney::host {
namespace {

using Kind = KeptMove::Kind;
using Calls = SlowSettings::Calls;

constexpr double wait_seconds = 0.02;
constexpr double longest_pause = 60;
/// How long a plugin may take to give up a call, after its time has run out.
constexpr double grace_seconds = 5;

WantedMove& move_of(void* context) { return *static_cast<WantedMove*>(context); }

}  // namespace

SlowCalls& SlowCalls::instance() {
  static SlowCalls calls;
  return calls;
}

void SlowCalls::configure(SlowSettings settings, CallMarker& marker) {
  if (settings.folder != settings_.folder) {
    store_ = MoveStore(settings.folder.empty() ? "" : settings.folder + "/" + kept_moves_file);
  }
  settings_ = std::move(settings);
  marker_ = &marker;
  on_played = {};
}

SlowCallPosition SlowCalls::position() const {
  return {CallPosition::of(*marker_), Meter::capture != nullptr ? Meter::capture->owner() : 0};
}

void SlowCalls::point_marker(const SlowCallPosition& position) {
  position.write_to(*marker_);
  if (Meter::capture != nullptr) Meter::capture->change_owner(position.output_owner);
}

std::optional<KeptMove> SlowCalls::kept(const std::string& key) {
  std::optional<KeptMove> found = store_.find(key, Kind::move);
  if (!found && !settings_.disqualifies()) found = store_.find(key, Kind::missed);
  if (found) return found;
  found = store_.find(key, Kind::fault);
  const bool holds =
      found && (found->command == settings_.command || settings_.calls == Calls::kept_only);
  return holds ? found : std::nullopt;
}

void SlowCalls::want(WantedMove& move) {
  if (settings_.calls == Calls::refused) {
    throw SpecError(
        "this command cannot play a slow player, such as one with `async def act`; use `tourney "
        "run`");
  }
  move.result = kept(move.key);
  if (move.result) return;
  if (settings_.calls == Calls::kept_only) {
    throw SpecError(fmt::format(
        "a slow player's move in round {} is not in {}. Give --out the folder of the run that "
        "played this match, or --call to have the move made now",
        move.position.round + 1, store_.file().string()));
  }
  wanted_.push_back(&move);
}

void SlowCalls::wait() {
  start_due_calls();
  run_calls();
}

void SlowCalls::withdraw(WantedMove& move) noexcept {
  while (move.running) {
    try {
      run_calls();
    } catch (const std::exception&) {
      continue;  // A move could not be kept, and the task is ending already.
    }
  }
  std::erase(wanted_, &move);
}

bool SlowCalls::is_due(const WantedMove& move) const {
  if (move.calls == 0) return true;
  const double doubled = std::ldexp(settings_.pause, static_cast<int>(move.calls) - 1);
  return move.since_failure.seconds() >=
         std::min(doubled, std::max(settings_.pause, longest_pause));
}

void SlowCalls::start_due_calls() {
  // Two tournaments of a sweep may want the same move. Only the first asks for it.
  std::unordered_set<std::string_view> keys;
  for (WantedMove* move : wanted_) {
    if (running_ >= settings_.at_once) return;
    if (!keys.insert(move->key).second || move->running || !is_due(*move)) continue;
    if (store_.calls() < settings_.max_calls) {
      start(*move);
    } else if (running_ == 0) {
      throw SpecError(fmt::format(
          "stopped at the cap of {} calls to slow players (slow.max_calls). Every move so far is "
          "kept. To continue, repeat the command with a higher cap, such as --set "
          "slow.max_calls={}",
          grouped(static_cast<double>(settings_.max_calls)),
          std::max<std::uint64_t>(2 * store_.calls(), 100)));
    }
  }
}

void SlowCalls::start(WantedMove& move) {
  store_.add_call(move.key);
  ++move.calls;
  ++running_;
  move.running = true;
  since_progress_.lap();
  move.call = {
      .size = sizeof move.call,
      .lane = 0,
      .round = 0,
      .seconds = settings_.seconds,
      .context = &move,
      .resume = [](void* context) { instance().point_marker(move_of(context).position); },
      .answer =
          [](void* context, std::uint8_t answer, const void* changes, std::uint64_t bytes) {
            const auto* first = static_cast<const char*>(changes);
            move_of(context).ending = KeptMove{Kind::move, answer, 0, 0, {first, first + bytes}};
          },
      .fail =
          [](void* context, const char* reason, std::int32_t final) {
            move_of(context).ending = KeptMove{final != 0 ? Kind::fault : Kind::missed, 0, 0, 0,
                                               reason != nullptr ? reason : "it gave no reason"};
          }};
  const SlowCallPosition before = position();
  point_marker(move.position);
  move.start(move.call);
  point_marker(before);
}

void SlowCalls::run_calls() {
  // Waiting is no hang, unless a plugin lets a call outlast its time.
  if (running_ == 0 || since_progress_.seconds() < settings_.seconds + grace_seconds) {
    ++marker_->calls;
  }
  const auto has_ended = [](const WantedMove* move) { return move->ending.has_value(); };
  std::map<void (*)(double), const WantedMove*> waits;
  for (const WantedMove* move : wanted_) {
    if (move->running && !move->ending) waits.emplace(move->wait, move);
  }
  const bool any_ended = std::any_of(wanted_.begin(), wanted_.end(), has_ended);
  if (running_ == 0) std::this_thread::sleep_for(std::chrono::duration<double>(wait_seconds));
  const SlowCallPosition before = position();
  for (const auto& [wait, move] : waits) {
    point_marker(move->position);
    wait(any_ended ? 0 : wait_seconds / static_cast<double>(waits.size()));
  }
  point_marker(before);
  for (auto ended = wanted_.begin();
       (ended = std::find_if(wanted_.begin(), wanted_.end(), has_ended)) != wanted_.end();) {
    conclude(**ended);
  }
}

void SlowCalls::conclude(WantedMove& move) {
  KeptMove result = std::exchange(move.ending, std::nullopt).value_or(KeptMove{});
  move.running = false;
  --running_;
  since_progress_.lap();
  if (result.kind == Kind::missed && move.calls <= settings_.retries) {
    move.since_failure.lap();
    return;
  }
  if (result.kind == Kind::missed && settings_.disqualifies()) {
    result.kind = Kind::fault;
    result.text = fmt::format(
        "its move did not come in {} call{} (slow.retries), and slow.missed names no move to play "
        "instead. In the last call, {}",
        move.calls, move.calls > 1 ? "s" : "", result.text);
  }
  result.calls = move.calls;
  if (result.kind == Kind::fault) result.command = settings_.command;
  // A fault in play that a guard has found invalid is not the player's.
  if (result.kind != Kind::fault || !GuardSignals::must_restart()) store_.add(move.key, result);
  move.made_here = true;
  std::erase_if(wanted_, [&](WantedMove* other) {
    if (other->key == move.key) other->result = result;
    return other->result.has_value();
  });
}

}  // namespace tourney::host
