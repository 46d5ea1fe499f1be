#include "run/structures.hpp"

#include <tourney/ext/structure.h>

#include "model/text/names.hpp"
#include "plugin/wrapping.hpp"
#include "worker/task.hpp"
#include "worker/wire_policy.hpp"

namespace tourney::host {
namespace {

struct AskShape {
  static constexpr const char* name = "ask shape";
  using Reply = Shape;

  TaskEntrant entrant;
  std::uint32_t parameter = 0;

  void serialize(auto& archive) { archive(entrant, parameter); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    const LoadedEntrant loaded = context.load_entrant(entrant);
    const auto* functions = loaded.extension<tourney_structure>(TOURNEY_EXT_STRUCTURE);
    if (functions == nullptr || functions->ask == nullptr) return;
    std::string reason;
    const tourney_host host = explaining_host(reason);
    tourney_shape shape{};
    shape.size = sizeof shape;
    shape.moves = "C D";
    if (functions->ask(&loaded.strategy(), loaded.values(), parameter, &host, &shape) ==
        TOURNEY_OK) {
      reason.clear();
    }

    send({shape.kind, shape.length, shape.minimum, shape.maximum,
          words_of(shape.moves != nullptr ? shape.moves : ""), shape.sees_own_move != 0, reason});
  }
};

struct AskAutomaton {
  static constexpr const char* name = "ask automaton";
  using Reply = Automaton;

  Rules rules;
  TaskEntrant entrant;
  std::uint32_t seat = 0;
  std::uint32_t max_states = 0;

  void serialize(auto& archive) { archive(rules, entrant, seat, max_states); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    send(context.referee(rules).automaton(context.load_entrant(entrant), seat, max_states));
  }
};
const bool offered = offer_task<AskShape>() && offer_task<AskAutomaton>();

}  // namespace

Shape shape_of(Pool& pool, const Entrant& entrant, std::size_t parameter) {
  Shape shape;
  const AskShape task{TaskEntrant::of(entrant), static_cast<std::uint32_t>(parameter)};
  if (const auto failure = perform(pool, task, [&](Shape&& reply) { shape = std::move(reply); })) {
    shape.failure = "it " + failure->cause;
  }
  return shape;
}

Automaton automaton_of(Pool& pool, const Rules& rules, const Entrant& entrant, std::uint32_t seat,
                       std::uint32_t max_states) {
  Automaton table;
  perform(pool, AskAutomaton{rules, TaskEntrant::of(entrant), seat, max_states},
          [&](Automaton&& reply) { table = std::move(reply); });
  return table;
}

}  // namespace tourney::host
