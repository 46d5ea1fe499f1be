#include "worker/worker.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "match/kernels/simd.hpp"
#include "model/error.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/slow/slow_calls.hpp"
#include "worker/channel.hpp"
#include "worker/memory_watch.hpp"
#include "worker/plugin_children.hpp"
#include "worker/sandbox/fork_server.hpp"
#include "worker/sandbox/messages.hpp"
#include "worker/sandbox/server.hpp"
#include "worker/sandbox/start.hpp"
#include "worker/shared_call_marker.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

void forbid_core_dumps() {
  rlimit limits{};
  getrlimit(RLIMIT_CORE, &limits);
  limits.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &limits);
}

Message await(Channel& channel) {
  while (true) {
    if (const auto message = channel.next()) return *message;
    if (!channel.receive()) std::_Exit(0);
  }
}

void choose_instruction_set() {
  static const char* name = std::getenv("TOURNEY_SIMD");
  if (name != nullptr) use_instruction_set(name);
  name = nullptr;
}

void answer(Channel& channel, WorkerContext& context, const Request& request) {
  set_memory_budget(request.megabytes);
  SlowCalls::instance().configure(request.slow, context.marker());
  Meter::match_seconds = request.match_seconds;
  Child::budget_seconds = request.seconds;
  Child::budget_megabytes = request.megabytes;
  const auto post = [&](Message::Kind kind, std::string_view body) {
    enforce_memory_budget();
    channel.post(kind, body);
  };
  try {
    choose_instruction_set();
    const auto failure =
        attempt(context, request.task, request.body,
                [&](const std::string& reply) { post(Message::Kind::reply, reply); });
    std::fflush(nullptr);
    if (!failure) return post(Message::Kind::done, {});
    post(Message::Kind::failure, pack(*failure));
    std::_Exit(0);
  } catch (const SpecError& error) {
    channel.post(Message::Kind::error, error.what());
  }
}

}  // namespace

void serve(Interpreter interpreter) {
  if (const char* role = std::getenv(sandbox::role_variable)) {
    if (std::string_view(role).starts_with(sandbox::fork_server_role))
      sandbox::serve_forks(interpreter);
    sandbox::serve_calls(interpreter);
  }
  const char* socket = std::getenv(socket_variable);
  if (socket == nullptr) throw SpecError("only tourney itself starts a worker");
  Channel channel{Descriptor(std::atoi(socket))};
  prctl(PR_SET_NAME, "tourney-worker");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The supervisor may have died before that, and left a task behind.
  pollfd hangup{channel.descriptor(), 0, 0};
  if (poll(&hangup, 1, 0) > 0) std::_Exit(0);
  disregard_job_signals();
  forbid_core_dumps();
  // Standard output is a pipe, and a crash would lose the lines that wait in its buffer.
  static std::array<char, BUFSIZ> line;
  std::setvbuf(stdout, line.data(), _IOLBF, line.size());

  auto init = unpack<InitMessage>(await(channel).body);
  const SharedCallMarker marker{Descriptor(init.marker)};
  contain_forks(*marker, channel.descriptor());
  start_memory_watch(*marker);
  sandbox::supervisors_program = init.program;
  Meter::start(*marker, init.logs, init.capture);
  WorkerContext context(std::move(init.sources), *marker, std::move(interpreter));
  while (true) answer(channel, context, unpack<Request>(await(channel).body));
}

}  // namespace tourney::host
