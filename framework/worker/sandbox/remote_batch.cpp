#include "worker/sandbox/remote_batch.hpp"

#include <tourney/ext/probes.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/validate.h>

#include <span>
#include <utility>
#include <vector>

#include "match/guard_signals.hpp"
#include "plugin/wrapping.hpp"
#include "worker/sandbox/abi_transfer.hpp"

namespace tourney::host::sandbox {
namespace {

/// Whether the host can follow the table without leaving its arrays.
bool is_well_formed(const tourney_table& table, const tourney_setup& setup,
                    std::uint32_t max_states) {
  if (table.states == 0 || table.states > max_states || table.moves == nullptr) return false;
  if (table.edges == nullptr && table.edge_count > 0) return false;
  const auto is_chance = [](double chance) { return chance >= 0 && chance <= 1 + 1e-6; };
  const std::uint32_t outcomes = setup.outcomes * (table.by_game_state != 0 ? setup.states : 1);
  const auto in_range = [&](const tourney_edge& edge) {
    return edge.from < table.states && edge.to < table.states && edge.outcome < outcomes &&
           (edge.intended < setup.actions[0] || edge.intended == TOURNEY_OPENING_ROUND) &&
           is_chance(edge.probability);
  };
  return std::all_of(table.moves, table.moves + std::size_t{table.states} * setup.actions[0],
                     is_chance) &&
         std::all_of(table.edges, table.edges + table.edge_count, in_range);
}

/// What the referee takes for a batch. Its calls go to a ServedBatch.
///
/// A message costs far more than a move, so `observe` waits to share one with the next `act`. If
/// another call comes first, the lanes may have ended or moved. A draw or a failure in a late
/// `observe` therefore has the task start again, with none deferred.
class RemoteBatch {
 public:
  explicit RemoteBatch(const tourney_setup& setup)
      : setup_(setup),
        strategy_(RemoteStrategy::of(setup.strategy)),
        sandbox_(*strategy_.sandbox),
        number_(sandbox_.open_batch()) {}
  RemoteBatch(const RemoteBatch&) = delete;
  RemoteBatch& operator=(const RemoteBatch&) = delete;
  ~RemoteBatch() {
    sandbox_.close_batch([&] {
      if (created_) call(Call::destroy);
    });
  }

  static RemoteBatch& of(void* batch) { return *static_cast<RemoteBatch*>(batch); }

  tourney_status create() {
    Writer& request = strategy_.begin(Call::create);
    request.values(number_);
    tourney_setup copy = setup_;
    transfer(request, copy);
    const tourney_status status = finish().head.value;
    created_ = status == TOURNEY_OK;
    return status;
  }

  /// Makes a call with these arguments. If it succeeds, `read` takes what it gives back.
  template <class Write = void (*)(Writer&), class Read = void (*)(Reader&)>
  tourney_status call(
      Call call, Write write = [](Writer&) {}, Read read = [](Reader&) {}) {
    send_deferred();
    if (GuardSignals::restart && call != Call::destroy) return TOURNEY_FAILED;
    write(sandbox_.begin(call, number_));
    Answer answer = finish();
    if (answer.head.value == TOURNEY_OK) sandbox_.checked_read([&] { read(answer.body); });
    return answer.head.value;
  }

  tourney_status show(bool opening, tourney_round round) {
    const auto write = [&](Writer& out) { transfer(out, round, setup_); };
    if (opening || strategy_.unguarded || !sandbox_.defers()) {
      return call(opening ? Call::prime : Call::observe, write);
    }
    send_deferred();
    write(deferred_.start());
    has_deferred_ = true;
    return TOURNEY_OK;
  }

  tourney_status act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    const bool both = std::exchange(has_deferred_, false);
    Writer& request = sandbox_.begin(both ? Call::observe_and_act : Call::act, number_);
    if (both) request.raw(deferred_.body().data(), deferred_.body().size());
    request.values(round, lanes);
    Answer answer = finish();
    if (both && answer.head.observe_failed != 0 && !GuardSignals::restart)
      sandbox_.stop_deferring();
    if (answer.head.value != TOURNEY_OK) return answer.head.value;
    sandbox_.checked_read([&] { answer.body.raw(moves, lanes); });
    return TOURNEY_OK;
  }

  tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
    return call(Call::retire, [&](Writer& out) {
      out.values(static_cast<std::uint32_t>(moves.size()), lanes);
      out.array(moves.data(), moves.size());
    });
  }

  tourney_status describe_table(std::uint32_t max_states, const tourney_table** table) {
    const tourney_status status = call(Call::describe_table, with(max_states), [&](Reader& in) {
      in.keep_in(table_memory_);
      transfer(in, table_, setup_);
    });
    *table = &table_;
    if (status != TOURNEY_OK || is_well_formed(table_, setup_, max_states)) return status;
    setup_.host->explain(setup_.host->context, "its table has a number that is out of range");
    return TOURNEY_REFUSED;
  }

  tourney_status describe_policy(std::uint32_t lane, const tourney_policy** policy) {
    *policy = &policy_;
    return call(Call::describe_policy, with(lane), [&](Reader& in) {
      policy_ = {};
      policy_memory_.release();
      in.keep_in(policy_memory_);
      transfer(in, policy_, setup_);
    });
  }

  tourney_status save(std::uint32_t lane, const void** bytes, std::uint64_t* count) {
    const tourney_status status =
        call(Call::save, with(lane), [&](Reader& in) { knowledge_ = in.string(); });
    *bytes = knowledge_.data();
    *count = knowledge_.size();
    return status;
  }

  const std::vector<std::string>& probe_names() {
    if (probe_names_) return *probe_names_;
    std::vector<std::string>& names = probe_names_.emplace();
    call(Call::name_probes, with(), [&](Reader& in) {
      for (auto left = in.value<std::uint32_t>(); left > 0; --left) names.emplace_back(in.string());
    });
    return names;
  }

  template <class... T>
  static std::function<void(Writer&)> with(T... values) {
    return [=](Writer& out) { out.values(values...); };
  }

 private:
  Answer finish() {
    Answer answer = sandbox_.finish(setup_.host);
    noted_outside_ |= answer.head.outside_randomness != 0;
    return answer;
  }

  void send_deferred() {
    if (!std::exchange(has_deferred_, false) || GuardSignals::restart) return;
    sandbox_.begin(Call::observe, number_).raw(deferred_.body().data(), deferred_.body().size());
    const bool noted_before = noted_outside_;
    const Answer answer = finish();
    const bool eventful =
        answer.drew || answer.head.value != TOURNEY_OK || noted_outside_ != noted_before;
    if (eventful && !GuardSignals::restart) sandbox_.stop_deferring();
  }

  const tourney_setup& setup_;
  const RemoteStrategy& strategy_;
  Sandbox& sandbox_;
  std::uint32_t number_;
  bool created_ = false;
  bool noted_outside_ = false;
  bool has_deferred_ = false;
  Writer deferred_;
  std::optional<std::vector<std::string>> probe_names_;
  std::string knowledge_;
  std::pmr::monotonic_buffer_resource table_memory_;
  std::pmr::monotonic_buffer_resource policy_memory_;
  tourney_table table_{};
  tourney_policy policy_{};
};

constexpr tourney_validate validate{
    [](void* batch) { return RemoteBatch::of(batch).call(Call::validate); }};

constexpr tourney_automaton automaton{
    [](void* batch, std::uint32_t max_states, const tourney_table** table) {
      return RemoteBatch::of(batch).describe_table(max_states, table);
    }};

constexpr tourney_probes probes{
    [](void* batch) -> std::uint32_t { return RemoteBatch::of(batch).probe_names().size(); },
    [](void* batch, std::uint32_t probe) {
      return RemoteBatch::of(batch).probe_names()[probe].c_str();
    },
    [](void* batch, std::uint32_t lane, double* values) {
      const std::size_t count = RemoteBatch::of(batch).probe_names().size();
      return RemoteBatch::of(batch).call(
          Call::read_probes, RemoteBatch::with(lane),
          [&](Reader& in) { in.raw(values, count * sizeof *values); });
    }};

// A promise needs no trust. The host holds the player to it, by scoring the moves that it promised.
constexpr tourney_settled settled{
    [](void* batch, std::uint32_t lanes, std::uint8_t* candidates) {
      RemoteBatch::of(batch).call(Call::screen, RemoteBatch::with(lanes), [&](Reader& in) {
        for (std::uint8_t& candidate : std::span(candidates, lanes)) {
          if (in.value<std::uint8_t>() == 0) candidate = 0;
        }
      });
    },
    [](void* batch, std::uint32_t lane, const tourney_cycle* cycle) {
      std::int32_t promise = 0;
      const auto write = [&](Writer& out) {
        out.values(lane, cycle->period, cycle->round);
        out.array(cycle->outcomes, cycle->period);
      };
      RemoteBatch::of(batch).call(Call::repeats, write, [&](Reader& in) { in.values(promise); });
      return promise;
    }};

constexpr tourney_learner learner{
    sizeof(tourney_learner),
    [](void* batch) { return RemoteBatch::of(batch).call(Call::start_episode); },
    [](void* batch, std::uint64_t window) {
      return RemoteBatch::of(batch).call(Call::watch_changes, RemoteBatch::with(window));
    },
    [](void* batch, std::uint32_t lanes, std::uint64_t* rounds) {
      return RemoteBatch::of(batch).call(
          Call::last_changes, RemoteBatch::with(lanes),
          [&](Reader& in) { in.raw(rounds, lanes * sizeof *rounds); });
    },
    [](void* batch, std::uint32_t lane, const tourney_policy** policy) {
      return RemoteBatch::of(batch).describe_policy(lane, policy);
    },
    [](void* batch) { return RemoteBatch::of(batch).call(Call::freeze); },
    [](void* batch, std::uint32_t lane, const void** bytes, std::uint64_t* count) {
      return RemoteBatch::of(batch).save(lane, bytes, count);
    },
    [](void* batch, std::uint32_t lane, const void* bytes, std::uint64_t count) {
      return RemoteBatch::of(batch).call(Call::load_lane, [&](Writer& out) {
        out.values(lane);
        out.string({static_cast<const char*>(bytes), count});
      });
    }};

}  // namespace

void route_to_sandbox(RemoteStrategy& strategy) {
  strategy.abi.data = &strategy;
  route_to_batch<RemoteBatch>(strategy.abi);
  strategy.learner.size = sizeof(tourney_learner);
  each_learner_function([&](Call call, auto function) {
    if (strategy.offered.has(call)) strategy.learner.*function = learner.*function;
  });
}

const void* batch_extension(const RemoteStrategy& strategy, std::string_view id) {
  const Offered& offered = strategy.offered;
  if (id == TOURNEY_EXT_LEARNER && offered.learner != 0) return &strategy.learner;
  if (id == TOURNEY_EXT_VALIDATE && offered.has(Call::validate)) return &validate;
  if (id == TOURNEY_EXT_AUTOMATON && offered.has(Call::describe_table)) return &automaton;
  if (id == TOURNEY_EXT_PROBES && offered.has(Call::read_probes)) return &probes;
  return id == TOURNEY_EXT_SETTLED && offered.has(Call::repeats) ? &settled : nullptr;
}

}  // namespace tourney::host::sandbox
