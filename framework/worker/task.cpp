#include "worker/task.hpp"

#include <map>

#include "model/error.hpp"

namespace tourney::run {
namespace {

std::map<std::string, Handler>& handlers() {
  static std::map<std::string, Handler> offered;
  return offered;
}

Mishap mishap_of(const match::Fault& fault, const Trail& trail) {
  Mishap mishap{fault.refusal ? Mishap::Kind::refusal : Mishap::Kind::fault,
                fault.what(),
                static_cast<std::int32_t>(fault.seat),
                trail.first_fixture + fault.fixture,
                fault.repetition,
                fault.round,
                fault.exact};
  if (fault.out_of_memory) mishap.kind = Mishap::Kind::memory;
  return mishap;
}

/// Starts the task again whenever a guard finds that its play was invalid. No reply is sent from
/// invalid play, and none is sent twice.
void perform_until_valid(Handler handler, Bench& bench, std::string_view request,
                         const Send<std::string>& send) {
  using match::GuardSignals;
  std::size_t sent = 0;
  do {
    GuardSignals::restart = false;
    bench.count_fixtures_from(0);
    std::size_t replies = 0;
    try {
      handler(bench, request, [&](const std::string& reply) {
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

std::optional<Mishap> attempt(Bench& bench, const std::string& name, std::string_view request,
                              const Send<std::string>& send) {
  try {
    perform_until_valid(handlers().at(name), bench, request, send);
    return std::nullopt;
  } catch (const match::Fault& fault) {
    return mishap_of(fault, bench.whereabouts());
  } catch (const spec::Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    return Mishap::at(bench.whereabouts(), Mishap::Kind::memory, "");
  } catch (const std::exception& error) {
    return Mishap::at(bench.whereabouts(), Mishap::Kind::crash, error.what());
  }
}

std::optional<Mishap> perform_here(const Plugins& plugins, const Job& job) {
  std::vector<Source> originals = plugins.sources();
  for (Source& source : originals) source.copy = source.name;
  Trail whereabouts;
  Bench bench(std::move(originals), whereabouts);
  return attempt(bench, job.task, job.request, job.reply);
}

}  // namespace tourney::run
