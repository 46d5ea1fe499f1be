#include "worker/sandbox/server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/rounds_needed.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/validate.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>

#include "match/guard_signals.hpp"
#include "os/files.hpp"
#include "worker/context.hpp"
#include "worker/memory_watch.hpp"
#include "worker/plugin_children.hpp"
#include "worker/sandbox/served_batch.hpp"
#include "worker/wire.hpp"

namespace tourney::host::sandbox {
namespace {

Offered offered_by(const tourney_strategy& strategy) {
  Offered offered;
  for (const auto& [call, id] : {std::pair{Call::ask_rounds, TOURNEY_EXT_ROUNDS_NEEDED},
                                 {Call::ask_structure, TOURNEY_EXT_STRUCTURE},
                                 {Call::validate, TOURNEY_EXT_VALIDATE},
                                 {Call::describe_table, TOURNEY_EXT_AUTOMATON},
                                 {Call::read_probes, TOURNEY_EXT_PROBES},
                                 {Call::repeats, TOURNEY_EXT_SETTLED}}) {
    offered.add(call, extension_of(strategy, id) != nullptr);
  }
  const auto* given = extension_of<tourney_learner>(strategy, TOURNEY_EXT_LEARNER);
  if (given == nullptr) return offered;
  const tourney_learner learner = known_members(*given);
  offered.learner = 1;
  each_learner_function(
      [&](Call call, auto function) { offered.add(call, learner.*function != nullptr); });
  return offered;
}

class Server {
 public:
  Server(Pipes& pipes, TaskMarker& marker, const Interpreter& interpreter)
      : pipes_(pipes), marker_(marker), interpreter_(interpreter) {}

  void answer_next() {
    std::array<std::byte, 4096> first_block;
    std::pmr::monotonic_buffer_resource scratch(first_block.data(), first_block.size());
    Reader in(pipes_.next_request(), scratch);
    const auto request = in.value<RequestHead>();
    GuardSignals::restart = request.restart;
    GuardSignals::witnesses = request.witnesses;
    GuardSignals::longest_match = request.longest_match;
    out_.start();
    const tourney_status status = perform(request, in);
    // A process that the plugin forked, and that has come this far, ends here.
    ++marker_.calls;
    pipes_.answer(status, out_.body());
  }

 private:
  tourney_status perform(const RequestHead& request, Reader& in) {
    if (request.call == Call::load) return load(in);
    if (request.call == Call::verify) {
      enforce_memory_budget();
      GuardSignals::must_restart();
      return TOURNEY_OK;
    }
    if (request.call == Call::destroy) {
      batches_.erase(request.subject);
      return TOURNEY_OK;
    }
    if (request.call > Call::create) {
      return batches_.at(request.subject).perform(request.call, in, out_);
    }
    const tourney_library& library =
        request.unguarded ? context_->unguarded_library(name_) : context_->library(name_);
    const tourney_strategy& strategy = *library.strategies[request.subject];
    if (request.call != Call::create) return ask(request.call, strategy, in);
    const auto number = in.value<std::uint32_t>();
    const tourney_status status =
        batches_.try_emplace(number, pipes_).first->second.create(strategy, in);
    if (status != TOURNEY_OK) batches_.erase(number);
    return status;
  }

  tourney_status load(Reader& in) try {
    set_memory_budget(in.value<std::uint64_t>());
    auto source = unpack<Source>(in.string());
    name_ = source.name;
    if (!source.entry && !source.text.empty()) {
      snapshot_ = file_in_memory(std::exchange(source.text, {}));
      source.copy = fmt::format("/proc/self/fd/{}", snapshot_.number());
    }
    context_.emplace(std::vector{source}, marker_, [this](const Source& own) {
      Interpreted made = interpreter_(own);
      version_ = made.version;
      return made;
    });
    describe(context_->library(name_));
    enforce_memory_budget();
    return TOURNEY_OK;
  } catch (const SpecError& error) {
    pipes_.explain(error.what());
    return TOURNEY_FAILED;
  }

  void describe(const tourney_library& library) {
    out_.string(version_);
    out_.values(library.strategy_count);
    for (const tourney_strategy* given : strategies_in(library)) {
      if (extension_of(*given, SlowMoveRequest::id) != nullptr) {
        throw SpecError(name_ +
                        ": it is a slow player, which cannot play under `isolate: true`, since a "
                        "sandbox has no network and cannot save its moves");
      }
      tourney_strategy strategy = known_members(*given);
      transfer(out_, strategy);
      out_.values(offered_by(*given));
      for (const auto* declared : std::span(strategy.parameters, strategy.parameter_count)) {
        tourney_parameter parameter = known_members(*declared);
        transfer(out_, parameter);
      }
    }
  }

  /// The calls that need no batch.
  tourney_status ask(Call call, const tourney_strategy& strategy, Reader& in) {
    const ServedHost host(pipes_);
    if (call == Call::measure) {
      tourney_setup setup = host.read_setup(strategy, in);
      const auto* footprint = extension_of<tourney_footprint>(strategy, TOURNEY_EXT_FOOTPRINT);
      out_.values(footprint != nullptr ? footprint->measure(&setup) : tourney_lane_bytes{});
      return TOURNEY_OK;
    }
    const tourney_value* values = nullptr;
    transfer_values(in, values, strategy.parameter_count);
    if (call == Call::ask_rounds) {
      tourney_rounds rounds{};
      const tourney_status status =
          extension_of<tourney_rounds_needed>(strategy, TOURNEY_EXT_ROUNDS_NEEDED)
              ->ask(&strategy, values, &host.abi, &rounds);
      out_.values(rounds);
      return status;
    }
    tourney_shape shape{};
    shape.size = sizeof shape;
    transfer(in, shape);
    const tourney_status status =
        extension_of<tourney_structure>(strategy, TOURNEY_EXT_STRUCTURE)
            ->ask(&strategy, values, in.value<std::uint32_t>(), &host.abi, &shape);
    transfer(out_, shape);
    return status;
  }

  Pipes& pipes_;
  TaskMarker& marker_;
  const Interpreter& interpreter_;
  std::string name_;
  std::string version_;
  Descriptor snapshot_;
  std::optional<WorkerContext> context_;
  std::map<std::uint32_t, ServedBatch> batches_;
  Writer out_;
};

[[noreturn]] void serve_in_child(Pipes& pipes, TaskMarker& marker, const Interpreter& interpreter) {
  // What the plugin prints must not be taken for an answer, nor be lost in a crash.
  dup2(Descriptor(open("/dev/null", O_RDONLY)).number(), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  disregard_job_signals();
  contain_forks(marker, pipes.answers());
  start_memory_watch(marker);
  Server server(pipes, marker, interpreter);
  try {
    while (true) server.answer_next();
  } catch (const std::bad_alloc&) {
    marker.over_memory_budget = true;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  std::_Exit(1);
}

}  // namespace

void serve_calls(const Interpreter& interpreter, const std::function<void()>& confine_child) {
  void* const shared =
      mmap(nullptr, sizeof(TaskMarker), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checked(shared == MAP_FAILED ? -1 : 0, "cannot start a player's process");
  TaskMarker& marker = *new (shared) TaskMarker;
  const pid_t child = checked(fork(), "cannot start a player's process");
  if (child == 0 && confine_child) confine_child();
  Pipes pipes;
  if (child == 0) serve_in_child(pipes, marker, interpreter);

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  pipes.report_end(marker.over_memory_budget ? AnswerHead::over_memory : AnswerHead::ended, status);
  // The worker kills it by its number, which must not have passed to another process.
  while (true) pause();
}

}  // namespace tourney::host::sandbox
