#include "plugin/meter/meter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <unordered_map>
#include <utility>

#include "match/abi_size.hpp"
#include "plugin/meter/output_capture.hpp"

namespace tourney::host {
namespace {

using Clock = Meter::Clock;

/// All the time so far inside a `Meter::Unmetered`.
Clock::duration unmetered{};

bool is_logged(const Source& source) { return Meter::logs != nullptr && Meter::keeps_log(source); }

/// How long this thread has waited for a processor since the last call, or 0 if Linux does not say.
Clock::duration new_processor_wait() {
  static std::int64_t known = 0;
  std::int64_t running = 0;
  std::int64_t waiting = 0;
  if (!(std::ifstream("/proc/thread-self/schedstat") >> running >> waiting)) return {};
  return std::chrono::nanoseconds(waiting - std::exchange(known, waiting));
}

/// The account of one batch.
class MeteredBatch {
 public:
  MeteredBatch(const MeteredLibrary::Strategy& strategy, const tourney_setup& setup)
      : strategy_(&strategy), host_(setup.host), matches_(setup.lanes) {}

  static std::unordered_map<void*, MeteredBatch>& all() {
    static std::unordered_map<void*, MeteredBatch> batches;
    return batches;
  }
  static MeteredBatch& of(void* batch) { return all().find(batch)->second; }

  template <class Function, class... Args>
  tourney_status call(Function tourney_strategy::*function, Args... arguments) {
    const Meter::Output output(strategy_->owner);
    const Clock::time_point start = Clock::now() - unmetered;
    const tourney_status status = (strategy_->original->*function)(arguments...);
    Clock::duration took = Clock::now() - unmetered - start;
    // Only a long call can have lost its processor, and that wait is not the player's time.
    if (took > std::chrono::microseconds(500)) took -= std::min(took, new_processor_wait());
    spent_ += took;
    return status;
  }

  tourney_status act(void* batch, std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    // Each episode is a match.
    if (round == 0 && moves_ > 0) spent_before_match_ = spent_;
    moves_ += lanes;
    return within_budget(call(&tourney_strategy::act, batch, round, lanes, moves));
  }

  /// The matches of a batch are played together, and so share their budgets.
  [[nodiscard]] tourney_status within_budget(tourney_status status) const {
    if (Meter::match_seconds == 0 || status != TOURNEY_OK) return status;
    const std::chrono::duration<double> spent = spent_ - spent_before_match_;
    if (spent.count() <= Meter::match_seconds * matches_) return status;
    Meter::over_budget = true;
    host_->explain(host_->context, Meter::over_budget_cause(Meter::match_seconds).c_str());
    return TOURNEY_FAILED;
  }

  void destroy(void* batch) const {
    const Meter::Output output(strategy_->owner);
    strategy_->original->destroy(batch);
    if (strategy_->owner < 0) return;
    SharedLogs::Slot& log = Meter::logs->slots()[strategy_->owner];
    log.nanoseconds += std::chrono::nanoseconds(spent_).count();
    log.moves += moves_;
  }

 private:
  const MeteredLibrary::Strategy* strategy_;
  const tourney_host* host_;
  std::uint32_t matches_;
  std::uint64_t moves_ = 0;
  Clock::duration spent_{};
  Clock::duration spent_before_match_{};
};

void route_through_meter(tourney_strategy& strategy) {
  strategy.create = [](const tourney_setup* setup, void** out) {
    MeteredBatch batch(*reinterpret_cast<const MeteredLibrary::Strategy*>(setup->strategy), *setup);
    const tourney_status status = batch.call(&tourney_strategy::create, setup, out);
    if (status == TOURNEY_OK) MeteredBatch::all().insert_or_assign(*out, batch);
    return status;
  };
  strategy.prime = [](void* batch, const tourney_round* round) {
    return MeteredBatch::of(batch).call(&tourney_strategy::prime, batch, round);
  };
  strategy.act = [](void* batch, std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    return MeteredBatch::of(batch).act(batch, round, lanes, moves);
  };
  strategy.observe = [](void* batch, const tourney_round* round) {
    MeteredBatch& metered = MeteredBatch::of(batch);
    return metered.within_budget(metered.call(&tourney_strategy::observe, batch, round));
  };
  strategy.destroy = [](void* batch) {
    MeteredBatch::all().extract(batch).mapped().destroy(batch);
  };
}

bool metering() { return Meter::logs != nullptr || Meter::match_seconds > 0; }

}  // namespace

void Meter::start(CallMarker& worker_marker, int logs_file, int capture_file) {
  marker = &worker_marker;
  if (logs_file < 0) return;
  // Never destroyed, since a worker ends without unwinding.
  logs = new SharedLogs(Descriptor(logs_file));
  capture = new OutputCapture(*logs, Descriptor(capture_file));
}

std::string Meter::over_budget_cause(double seconds) {
  return fmt::format("took more than {} s over one match (budget.match_seconds)", seconds);
}

Meter::Output::Output(std::int32_t owner) {
  if (capture != nullptr) earlier_ = capture->change_owner(owner);
}

Meter::Output::~Output() {
  if (capture != nullptr) capture->change_owner(earlier_);
}

std::int32_t Meter::loading_owner(const Source& source, std::size_t index) {
  if (!is_logged(source)) return OutputCapture::terminal;
  return logs->slots()[index].loaded.exchange(true) ? OutputCapture::discarded
                                                    : static_cast<std::int32_t>(index);
}

Meter::Unmetered::Unmetered() : output_(OutputCapture::discarded), unmetered_before_(unmetered) {
  if (metering()) start_ = Clock::now();
}

Meter::Unmetered::~Unmetered() {
  if (metering()) unmetered = unmetered_before_ + (Clock::now() - start_);
}

Meter::HostWork::HostWork() {
  if (metering()) seat_ = marker->seat.exchange(CallMarker::host);
}

Meter::HostWork::~HostWork() {
  if (!metering()) return;
  ++marker->calls;
  marker->seat = seat_;
}

bool MeteredLibrary::wanted(const Source& source) { return metering() && !source.bundled; }

MeteredLibrary::MeteredLibrary(const tourney_library& original, const Source& source,
                               std::size_t index) {
  const std::int32_t owner =
      is_logged(source) ? static_cast<std::int32_t>(index) : OutputCapture::terminal;
  for (const tourney_strategy* given : strategies_in(original)) {
    Strategy& strategy = strategies_.emplace_back(Strategy{known_members(*given), given, owner});
    route_through_meter(strategy.metered);
    list_.add(strategy.metered);
  }
}

}  // namespace tourney::host
