#include "worker/task.hpp"

#include <map>
#include <utility>

#include "model/error.hpp"
#include "plugin/meter/meter.hpp"
#include "worker/sandbox/sandbox.hpp"

namespace tourney::host {
namespace {

std::map<std::string, Handler>& handlers() {
  static std::map<std::string, Handler> offered;
  return offered;
}

TaskFailure failure_of(const Fault& fault, const TaskMarker& marker) {
  TaskFailure failure{fault.refusal ? TaskFailure::Kind::refusal : TaskFailure::Kind::fault,
                      fault.what(),
                      static_cast<std::int32_t>(fault.seat),
                      marker.first_pairing + fault.pairing,
                      fault.repetition,
                      fault.round,
                      fault.exact};
  failure.episode = fault.episode;
  if (fault.illegal_move) failure.kind = TaskFailure::Kind::illegal_move;
  if (fault.out_of_memory) failure.kind = TaskFailure::Kind::memory;
  if (std::exchange(Meter::over_budget, false)) failure.kind = TaskFailure::Kind::hang;
  return failure;
}

/// Starts the task again whenever a guard finds that its play was invalid. No reply is sent from
/// invalid play, and none is sent twice.
void perform_until_valid(Handler handler, WorkerContext& context, std::string_view request,
                         const Send<std::string>& send) {
  std::size_t sent = 0;
  do {
    GuardSignals::restart = false;
    context.count_pairings_from(0);
    std::size_t replies = 0;
    try {
      handler(context, request, [&](const std::string& reply) {
        if (GuardSignals::must_restart() || ++replies <= sent) return;
        ++sent;
        send(reply);
      });
    } catch (const std::exception&) {
      if (!GuardSignals::must_restart()) throw;
    }
  } while (GuardSignals::restart);
}

}  // namespace

bool offer_handler(const char* name, Handler handler) {
  return handlers().emplace(name, handler).second;
}

std::optional<TaskFailure> attempt(WorkerContext& context, const std::string& name,
                                   std::string_view request, const Send<std::string>& send) {
  try {
    perform_until_valid(handlers().at(name), context, request, send);
    return std::nullopt;
  } catch (const Fault& fault) {
    return failure_of(fault, context.marker());
  } catch (const sandbox::Failure& outside) {
    return outside.failure;
  } catch (const SpecError&) {
    throw;
  } catch (const std::bad_alloc&) {
    return TaskFailure::at(context.marker(), TaskFailure::Kind::memory, "");
  } catch (const std::exception& error) {
    return TaskFailure::at(context.marker(), TaskFailure::Kind::crash, error.what());
  }
}

std::optional<TaskFailure> perform_here(const Plugins& plugins, const Job& job) {
  std::vector<Source> originals = plugins.sources();
  for (Source& source : originals) {
    if (!source.isolated) source.copy = source.name;
  }
  TaskMarker marker;
  WorkerContext context(std::move(originals), marker);
  return attempt(context, job.task, job.request, job.reply);
}

}  // namespace tourney::host
