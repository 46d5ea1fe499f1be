#include "run/task.hpp"

#include <map>

#include "spec/error.hpp"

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

}  // namespace

bool offer_handler(const char* name, Handler handler) {
  return handlers().emplace(name, handler).second;
}

std::optional<Mishap> attempt(Bench& bench, const std::string& name, std::string_view request,
                              const Send<std::string>& send) {
  try {
    const Handler handler = handlers().at(name);
    perform_verified(
        [&](const Sender& verified) {
          bench.count_fixtures_from(0);
          handler(bench, request, verified);
        },
        send);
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
