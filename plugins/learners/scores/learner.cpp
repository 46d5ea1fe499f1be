#include "learners/scores/learner.hpp"

#include <algorithm>

namespace tourney::scores {
namespace {

Batch batch_for(const Setup& setup, std::span<const double> payoffs) {
  const std::size_t groups = (setup.lanes() + group - 1) / group;
  Batch batch{&setup.abi(), static_cast<std::size_t>(setup.replies()),
              LaneArray<double>(payoffs.size() + 2 * group),
              LaneArray<double>(place(0, groups * group, setup.actions())),
              LaneArray<std::uint64_t>(setup.lanes())};
  std::copy(payoffs.begin(), payoffs.end(), batch.payoffs.row());
  return batch;
}

}  // namespace

Learner::Learner(const Setup& setup, Rule rule, std::span<const double> payoffs,
                 std::string_view probe, bool remembers)
    : batch_(batch_for(setup, payoffs)),
      kernels_(Kernels::for_rule(rule, setup.abi())),
      names_(setup, probe),
      remembers_(remembers),
      memories_(setup.lanes()),
      tracker_(setup.abi(), hooks()) {}

void Learner::copy_numbers(std::size_t from, std::size_t to) {
  for (std::size_t row = 0; row < row::score(actions()); ++row) at(row, to) = at(row, from);
}

void Learner::move_lane(std::uint32_t from, std::uint32_t to) {
  copy_numbers(from, to);
  batch_.positions.move_lane(from, to);
  memories_[to] = memories_[from];
  tracker_.move_lane(from, to);
}

void Learner::start_episode() {
  batch_.positions.reset(lanes());
  memories_.assign(lanes(), 0);
}

std::vector<double> Learner::by_action(RowOf row_of, std::size_t lane) {
  std::vector<double> values(actions());
  for (std::size_t action = 0; action < actions(); ++action)
    values[action] = at(row_of(action), lane);
  return values;
}

void Learner::archive_by_action(RowOf row_of, std::size_t lane, Archive& archive) {
  std::vector<double> values = by_action(row_of, lane);
  archive(values);
  for (std::size_t action = 0; action < actions(); ++action)
    at(row_of(action), lane) = values[action];
}

void Learner::weigh_all() {
  for (std::size_t lane = 0; lane < lanes(); lane += group) weigh(lane);
}

void Learner::policy_at(std::size_t lane, int /*memory*/, double* weights) {
  for (std::size_t action = 0; action < actions(); ++action)
    weights[action] = at(row::weight(action), lane);
}

tourney_policy_hooks Learner::hooks() {
  const auto weigh = [](void* self, std::uint32_t lane, std::uint32_t memory,
                        std::uint32_t /*state*/, double* weights) {
    static_cast<Learner*>(self)->policy_at(lane, static_cast<int>(memory), weights);
  };
  const auto remember = [](void* self, std::uint32_t /*lane*/, const tourney_transition* step) {
    return static_cast<std::uint32_t>(step->outcome / static_cast<Learner*>(self)->batch_.replies +
                                      1);
  };
  return {this, weigh, remembers_ ? +remember : nullptr, false, true};
}

void Learner::note_changes(const tourney_round& round) {
  played_ = memories_;
  remember(round);
  tracker_.count_round();
  for (std::uint32_t lane = 0; lane < round.lanes; ++lane) {
    const int state = batch_.setup->states > 1 ? round.state[lane] : 0;
    tracker_.note(lane, {played_[lane], state}, memories_[lane], false);
  }
}

}  // namespace tourney::scores
