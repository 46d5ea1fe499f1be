#include "worker/sandbox/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "match/guard_signals.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/wrapping.hpp"
#include "worker/process.hpp"
#include "worker/sandbox/start.hpp"
#include "worker/wire.hpp"

namespace tourney::host::sandbox {
namespace {

using Kind = TaskFailure::Kind;

/// Each takes several megabytes. One that is stopped starts again when it is needed.
constexpr std::size_t most_running = 320;
/// An honest guard asks for a few restarts at most. Without a limit, a sandbox could stall the run.
constexpr std::uint32_t most_restarts = 64;
constexpr double loading_seconds = 60;

/// Never destroyed, since a sandbox may outlive static variables.
std::map<std::string, Sandbox*>& all() {
  static auto* const sandboxes = new std::map<std::string, Sandbox*>;
  return *sandboxes;
}

std::size_t longest_answer(Call call) {
  const bool large = call == Call::describe_table || call == Call::describe_policy ||
                     call == Call::save || call == Call::last_changes || call == Call::act ||
                     call == Call::observe_and_act;
  return (large ? std::max<std::uint64_t>(Child::budget_megabytes / 8, 1) : 1) << 20U;
}

}  // namespace

Sandbox::Sandbox(Source source, TaskMarker& marker) : source_(std::move(source)), marker_(marker) {
  all()[source_.name] = this;
}

Sandbox::~Sandbox() { all().erase(source_.name); }

Sandbox* Sandbox::of(const std::string& source) {
  const auto found = all().find(source);
  return found != all().end() ? found->second : nullptr;
}

void Sandbox::forget_failure() {
  if (batches_ > 0) return;
  failure_.reset();
  failure_unreported_ = false;
}

/// A round robin takes the sandboxes in turn, so stopping the oldest would stop each just before
/// it is needed. A guard that has asked for a restart must not forget why.
void Sandbox::make_room() const {
  std::vector<Sandbox*> idle;
  std::size_t running = 0;
  for (const auto& [name, other] : all()) {
    running += other->child_ ? 1 : 0;
    if (other->child_ && other->batches_ == 0) idle.push_back(other);
  }
  if (running < most_running || idle.empty()) return;
  static std::minstd_rand choose;
  Sandbox& stopped = *idle[choose() % idle.size()];
  stopped.verify();
  if (stopped.restarts_ == 0) stopped.child_.reset();
}

Reader Sandbox::load() {
  frame_size_ = 0;
  try {
    const Meter::HostWork starting;
    make_room();
    child_ = std::make_unique<Child>(
        [&](const Child::Streams& streams) { return start_sandbox(source_, streams); }, marker_);
  } catch (const std::system_error& error) {
    throw SpecError(fmt::format("{}: cannot make its sandbox: {}", source_.name, error.what()));
  }
  Source inside = source_;
  inside.isolated = false;
  inside.hidden.clear();
  inside.copy = interpreted(inside) ? "" : copy_in_sandbox;
  Writer& request = begin(Call::load, 0);
  request.values(Child::budget_megabytes);
  request.string(pack(inside));

  std::string reason;
  const tourney_host host = explaining_host(reason);
  const Answer answer = finish(&host);
  if (answer.head.value == TOURNEY_OK) return answer.body;
  child_.reset();
  const std::string start = source_.name + ": ";
  throw SpecError(reason.starts_with(start) ? reason : start + reason);
}

Writer& Sandbox::begin(Call call, std::uint32_t subject, bool unguarded) {
  if (failure_) {
    call_ = call;
    fail(failure_->kind, std::string(failure_->cause));
  }
  if (!child_) {
    const Meter::HostWork loading;
    try {
      load();
    } catch (const SpecError&) {
      fail(Kind::fault, "it loaded once, and would not load again");
    }
  }
  call_ = call;
  unverified_ |= call >= Call::create;
  request_.start().values(RequestHead{call, GuardSignals::restart, GuardSignals::witnesses,
                                      unguarded, subject, GuardSignals::longest_match});
  return request_;
}

std::string_view Sandbox::next_frame() {
  std::string& inbox = child_->inbox;
  inbox.erase(0, std::exchange(frame_size_, 0));
  while (true) {
    const std::optional<std::size_t> size = frame_size(inbox);
    if (size && (*size > longest_answer(call_) || *size < 4 + sizeof(AnswerHead))) {
      fail_for_nonsense();
    }
    if (size && *size <= inbox.size()) {
      frame_size_ = *size;
      return std::string_view(inbox).substr(4, *size - 4);
    }
    const Child::Wait wait = child_->receive();
    if (wait != Child::Wait::received && wait != Child::Wait::stuck) fail_for(wait);
  }
}

Answer Sandbox::finish(const tourney_host* host) {
  const bool in_play = marker_.seat != CallMarker::host;
  child_->allow(std::max(Child::budget_seconds, in_play ? 0 : loading_seconds));
  child_->send(request_.frame());
  scratch_.release();
  Answer answer{{}, {{}, scratch_}};
  while (true) {
    answer.body = Reader(next_frame(), scratch_);
    answer.body.values(answer.head);
    if (answer.head.kind == AnswerHead::done) break;
    if (answer.head.kind != AnswerHead::needs_key) fail_for(answer.head);
    if (host == nullptr || call_ < Call::create) fail_for_nonsense();
    const std::uint64_t key = host->stream_key(host->context, answer.head.value);
    child_->send({reinterpret_cast<const char*>(&key), sizeof key});
    answer.drew = true;
  }
  if (answer.head.restart != 0 && !std::exchange(GuardSignals::restart, true) &&
      ++restarts_ > most_restarts) {
    GuardSignals::restart = false;
    fail_for_nonsense();
  }
  const std::string_view reason = checked_read([&] { return answer.body.string(); });
  if (host == nullptr) return answer;
  if (!reason.empty()) host->explain(host->context, std::string(reason).c_str());
  if (answer.head.outside_randomness != 0 && call_ >= Call::create) {
    host->note_outside_randomness(host->context);
  }
  return answer;
}

std::uint32_t Sandbox::open_batch() {
  ++batches_;
  last_match_ = TaskFailure::at(marker_, Kind::fault, "");
  last_match_.seat = CallMarker::host;
  return next_batch_++;
}

void Sandbox::close_batch(const std::function<void()>& destroy) noexcept {
  try {
    if (!failure_) destroy();
  } catch (const Failure&) {
    failure_unreported_ = true;
  }
  --batches_;
}

void Sandbox::stop_deferring() {
  defers_ = false;
  GuardSignals::restart = true;
}

void Sandbox::verify() {
  // After a restart, its next call throws.
  if (!GuardSignals::restart && std::exchange(failure_unreported_, false) && failure_)
    throw Failure(*failure_, source_.name);
  if (!unverified_ || !child_) return;
  const Meter::Unmetered unmetered;
  unverified_ = false;
  begin(Call::verify, 0);
  finish(nullptr);
}

bool Sandbox::verify_all() {
  for (const auto& [name, sandbox] : all()) sandbox->verify();
  return !GuardSignals::restart;
}

void Sandbox::fail(Kind kind, const std::string& cause) {
  failure_ = call_ == Call::verify ? last_match_ : TaskFailure::at(marker_, kind, cause);
  failure_->kind = kind;
  failure_->cause = cause;
  child_.reset();
  throw Failure(*failure_, source_.name);
}

void Sandbox::fail_for_nonsense() {
  fail(Kind::fault, "sent a malformed message from its sandbox");
}

void Sandbox::fail_for(Child::Wait wait) {
  if (wait == Child::Wait::over_memory) fail(Kind::memory, "");
  if (wait == Child::Wait::closed) fail(Kind::exit, "ended its sandbox");
  fail(Kind::hang, wait == Child::Wait::late ? hang_cause(child_->allowed())
                                             : Meter::over_budget_cause(Meter::match_seconds));
}

void Sandbox::fail_for(const AnswerHead& end) {
  if (end.kind == AnswerHead::over_memory) fail(Kind::memory, "");
  const TaskFailure ending = failure_of_ending(marker_, end.value);
  fail(ending.kind, ending.cause);
}

}  // namespace tourney::host::sandbox
