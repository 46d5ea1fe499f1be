#include "policies/frozen/best_cycle.hpp"

#include <algorithm>
#include <cstdint>

namespace tourney::host {
namespace {

constexpr double gain_tie = 1e-13;
constexpr double bias_tie = 1e-10;
constexpr int most_iterations = 10'000;

class CycleSearch {
 public:
  CycleSearch(std::span<const Step> steps, std::size_t actions, const std::vector<double>& rewards)
      : steps_(steps),
        actions_(actions),
        rewards_(rewards),
        chosen_(steps.size() / actions),
        values_(chosen_.size()) {
    for (std::size_t state = 0; state < chosen_.size(); ++state) {
      chosen_[state] = steps[state * actions];
    }
  }

  double solve() {
    improve();
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      evaluate();
      if (!improve()) return values_[0].gain;
    }
    throw Intractable("the search for a best response does not converge");
  }

 private:
  /// The mean reward of the cycle that a state leads to, and its total reward beyond that mean.
  struct Value {
    double gain = 0;
    double bias = 0;
  };
  enum class Mark : std::uint8_t { unseen, on_walk, valued };

  void evaluate() {
    marks_.assign(chosen_.size(), Mark::unseen);
    for (std::uint32_t first = 0; first < chosen_.size(); ++first) {
      std::uint32_t state = first;
      for (; marks_[state] == Mark::unseen; state = chosen_[state].to) {
        marks_[state] = Mark::on_walk;
        walk_.push_back(state);
      }
      if (marks_[state] == Mark::on_walk) anchor_cycle(state);
      for (; !walk_.empty(); walk_.pop_back()) {
        const Step& step = chosen_[walk_.back()];
        const Value next = values_[step.to];
        values_[walk_.back()] = {next.gain, rewards_[step.event] - next.gain + next.bias};
        marks_[walk_.back()] = Mark::valued;
      }
    }
  }

  /// Values the lowest state of the cycle that ends the walk, and takes it off the walk. A cycle
  /// that stays keeps its biases, wherever it was entered, so the iteration cannot loop.
  void anchor_cycle(std::uint32_t entry) {
    const auto cycle = std::find(walk_.begin(), walk_.end(), entry);
    std::rotate(cycle, std::min_element(cycle, walk_.end()), walk_.end());
    double total = 0;
    for (auto state = cycle; state != walk_.end(); ++state) {
      total += rewards_[chosen_[*state].event];
    }
    values_[*cycle] = {total / static_cast<double>(walk_.end() - cycle), 0};
    marks_[*cycle] = Mark::valued;
    walk_.erase(cycle);
  }

  bool improve() {
    const auto value_of = [&](const Step& step) {
      return Value{values_[step.to].gain, rewards_[step.event] + values_[step.to].bias};
    };
    bool changed = false;
    for (std::size_t state = 0; state < chosen_.size(); ++state) {
      Value best = value_of(chosen_[state]);
      for (const Step& step : steps_.subspan(state * actions_, actions_)) {
        const Value rival = value_of(step);
        if (rival.gain < best.gain - gain_tie) continue;
        if (rival.gain <= best.gain + gain_tie && rival.bias <= best.bias + bias_tie) continue;
        best = rival;
        chosen_[state] = step;
        changed = true;
      }
    }
    return changed;
  }

  std::span<const Step> steps_;
  std::size_t actions_;
  const std::vector<double>& rewards_;
  std::vector<Step> chosen_;
  std::vector<Value> values_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> walk_;
};

}  // namespace

double best_cycle_mean(std::span<const Step> steps, std::size_t actions,
                       const std::vector<double>& rewards) {
  return CycleSearch(steps, actions, rewards).solve();
}

}  // namespace tourney::host
