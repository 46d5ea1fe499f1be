#include "worker/sandbox/served_batch.hpp"

#include <fcntl.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/validate.h>

#include <cstdlib>
#include <utility>

#include "match/guard_signals.hpp"
#include "os/files.hpp"

namespace tourney::host::sandbox {

Pipes::Pipes()
    : requests_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)),
      answers_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)),
      request_(4096, '\0') {}

std::size_t Pipes::receive(void* to, std::size_t most) {
  while (true) {
    const ssize_t count = read(requests_.number(), to, most);
    if (count > 0) return count;
    if (count == 0 || errno != EINTR) std::_Exit(0);
  }
}

// The worker sends nothing more until it has its answer.
std::string_view Pipes::next_request() {
  std::size_t filled = 0;
  std::optional<std::size_t> size;
  while (!size || filled < *size) {
    if (size > request_.size()) request_.resize(size.value_or(0));
    filled += receive(&request_[filled], request_.size() - filled);
    size = frame_size({request_.data(), filled});
  }
  return std::string_view(request_.data(), filled).substr(sizeof(std::uint32_t));
}

void Pipes::send() {
  if (!write_all(answers(), message_.frame())) std::_Exit(0);
}

std::uint64_t Pipes::ask_for_key(std::uint32_t lane) {
  message_.start().values(
      AnswerHead{.kind = AnswerHead::needs_key, .value = static_cast<std::int32_t>(lane)});
  send();
  std::uint64_t key = 0;
  receive(&key, sizeof key);
  return key;
}

void Pipes::explain(const char* reason) {
  constexpr std::size_t longest = 256 << 10;
  reason_ = std::string_view(reason != nullptr ? reason : "").substr(0, longest);
}

void Pipes::answer(tourney_status status, std::string_view body) {
  head.value = status;
  head.restart = GuardSignals::restart ? 1 : 0;
  message_.start().values(std::exchange(head, {}));
  message_.string(reason_);
  message_.raw(body.data(), body.size());
  reason_.clear();
  send();
}

void Pipes::report_end(AnswerHead::Kind kind, int status) {
  message_.start().values(AnswerHead{.kind = kind, .value = status});
  send();
}

ServedHost::ServedHost(Pipes& pipes)
    : abi{sizeof abi, this,
          [](void* context, std::uint32_t lane) -> std::uint64_t {
            auto& self = *static_cast<ServedHost*>(context);
            if (lane >= self.keys.size()) return 0;
            std::optional<std::uint64_t>& key = self.keys[lane];
            if (!key) key = self.pipes_.ask_for_key(lane);
            return *key;
          },
          [](void* context, const char* reason) {
            static_cast<ServedHost*>(context)->pipes_.explain(reason);
          },
          [](void* context) {
            static_cast<ServedHost*>(context)->pipes_.head.outside_randomness = 1;
          }},
      pipes_(pipes) {}

tourney_setup ServedHost::read_setup(const tourney_strategy& strategy, Reader& in) const {
  tourney_setup setup{};
  setup.strategy = &strategy;
  setup.host = &abi;
  transfer(in, setup);
  return setup;
}

ServedBatch::~ServedBatch() {
  if (created_) setup_.strategy->destroy(batch_);
}

tourney_status ServedBatch::create(const tourney_strategy& strategy, Reader& in) {
  in.keep_in(memory_);
  setup_ = host_.read_setup(strategy, in);
  host_.keys.resize(setup_.lanes);
  moves_.resize(setup_.lanes + TOURNEY_LANE_BLOCK);
  const tourney_status status = strategy.create(&setup_, &batch_);
  created_ = status == TOURNEY_OK;
  return status;
}

tourney_status ServedBatch::perform(Call call, Reader& in, Writer& out) {
  switch (call) {
    case Call::prime:
    case Call::observe:
      return show(call == Call::prime, in);
    case Call::observe_and_act:
      if (const tourney_status status = show(false, in); status != TOURNEY_OK) {
        pipes_.head.observe_failed = 1;
        return status;
      }
      return act(in, out);
    case Call::act:
      return act(in, out);
    case Call::retire: {
      const auto count = in.value<std::uint32_t>();
      const auto lanes = in.value<std::uint32_t>();
      const tourney_lane_move* moves = nullptr;
      in.array(moves, count);
      host_.keys.assign(lanes, std::nullopt);
      return setup_.strategy->retire(batch_, moves, count, lanes);
    }
    case Call::validate: {
      // A guard withdraws this extension, and the next, once it has evidence against the strategy.
      const auto* own = extension_of<tourney_validate>(*setup_.strategy, TOURNEY_EXT_VALIDATE);
      return own != nullptr ? own->validate(batch_) : TOURNEY_OK;
    }
    case Call::screen:
    case Call::repeats:
      return settle(call, in, out);
    case Call::describe_table:
      return describe_table(in, out);
    case Call::name_probes:
    case Call::read_probes:
      return probe(call, in, out);
    default:
      return learn(call, in, out);
  }
}

tourney_status ServedBatch::show(bool opening, Reader& in) {
  tourney_round round{};
  transfer(in, round, setup_);
  return (opening ? setup_.strategy->prime : setup_.strategy->observe)(batch_, &round);
}

tourney_status ServedBatch::act(Reader& in, Writer& out) {
  const auto round = in.value<std::uint64_t>();
  const auto lanes = in.value<std::uint32_t>();
  const tourney_status status = setup_.strategy->act(batch_, round, lanes, moves_.data());
  out.raw(moves_.data(), lanes);
  return status;
}

tourney_status ServedBatch::settle(Call call, Reader& in, Writer& out) {
  const auto* own = extension_of<tourney_settled>(*setup_.strategy, TOURNEY_EXT_SETTLED);
  const auto lane = in.value<std::uint32_t>();
  if (call == Call::screen) {
    std::vector<std::uint8_t> candidates(lane + TOURNEY_LANE_BLOCK, own != nullptr ? 1 : 0);
    if (own != nullptr && own->screen != nullptr) own->screen(batch_, lane, candidates.data());
    out.raw(candidates.data(), lane);
    return TOURNEY_OK;
  }
  tourney_cycle cycle{sizeof cycle, 0, 0, nullptr};
  in.values(cycle.period, cycle.round);
  in.array(cycle.outcomes, cycle.period);
  out.values(std::int32_t{own != nullptr ? own->repeats(batch_, lane, &cycle) : 0});
  return TOURNEY_OK;
}

tourney_status ServedBatch::describe_table(Reader& in, Writer& out) {
  const tourney_table* given = nullptr;
  const tourney_status status =
      extension_of<tourney_automaton>(*setup_.strategy, TOURNEY_EXT_AUTOMATON)
          ->describe(batch_, in.value<std::uint32_t>(), &given);
  if (status != TOURNEY_OK) return status;
  tourney_table table = known_members(*given);
  transfer(out, table, setup_);
  return status;
}

tourney_status ServedBatch::probe(Call call, Reader& in, Writer& out) {
  const auto& own = *extension_of<tourney_probes>(*setup_.strategy, TOURNEY_EXT_PROBES);
  const std::uint32_t count = own.count(batch_);
  if (call == Call::name_probes) {
    out.values(count);
    for (std::uint32_t i = 0; i < count; ++i) out.string(own.name(batch_, i));
    return TOURNEY_OK;
  }
  std::vector<double> values(count);
  const tourney_status status = own.read(batch_, in.value<std::uint32_t>(), values.data());
  out.raw(values.data(), count * sizeof(double));
  return status;
}

tourney_status ServedBatch::learn(Call call, Reader& in, Writer& out) {
  const tourney_learner own =
      known_members(*extension_of<tourney_learner>(*setup_.strategy, TOURNEY_EXT_LEARNER));
  if (call == Call::freeze) return own.freeze(batch_);
  if (call == Call::watch_changes) return own.watch_changes(batch_, in.value<std::uint64_t>());
  if (call == Call::start_episode) {
    host_.keys.assign(host_.keys.size(), std::nullopt);
    return own.start_episode(batch_);
  }
  const auto lane = in.value<std::uint32_t>();
  if (call == Call::load_lane) {
    const std::string_view bytes = in.string();
    return own.load(batch_, lane, bytes.data(), bytes.size());
  }
  if (call == Call::last_changes) {
    std::vector<std::uint64_t> rounds(lane + TOURNEY_LANE_BLOCK);
    const tourney_status status = own.last_changes(batch_, lane, rounds.data());
    out.raw(rounds.data(), lane * sizeof(std::uint64_t));
    return status;
  }
  if (call == Call::save) {
    const void* bytes = nullptr;
    std::uint64_t count = 0;
    const tourney_status status = own.save(batch_, lane, &bytes, &count);
    if (status == TOURNEY_OK) out.string({static_cast<const char*>(bytes), count});
    return status;
  }
  const tourney_policy* given = nullptr;
  const tourney_status status = own.describe(batch_, lane, &given);
  if (status != TOURNEY_OK) return status;
  tourney_policy policy = given != nullptr ? known_members(*given) : tourney_policy{};
  transfer(out, policy, setup_);
  return status;
}

}  // namespace tourney::host::sandbox
