// A learner that forecasts the others' next move from patterns in the history, and replies to it.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

#include "forecaster/guesser.hpp"
#include "forecaster/mixer.hpp"
#include "forecaster/replies.hpp"

namespace forecaster {
namespace {

using namespace tourney;
using namespace tourney::learning;

class Forecaster {
 public:
  static constexpr std::array parameters{
      Parameter::real(
          "discount", 0.8, 0, 0.999,
          "How much later rounds count when it chooses a move. At 0 only the next round does."),
      Parameter::real("temperature", 0.01, 1e-9, 1e9,
                      "Higher values make it choose more evenly among actions of similar value. "
                      "Payoffs are scaled to run from 0 to 1."),
      Parameter::integer("explore_rounds", 100, 0, 1'000'000'000,
                         "How many rounds it plays at random at the start, in a game where some "
                         "action is never a best reply.")};

  static std::uint64_t footprint(const Setup& setup) {
    return Guesser::footprint(setup) + sizeof(Outlook) * setup.states() * setup.outcomes() +
           8 * sizeof(double) * (Guesser::count() + setup.replies());
  }

  explicit Forecaster(const Setup& setup)
      : setup_(setup),
        replies_(setup.keep(replies_by_state(setup))),
        discount_(setup.real("discount")),
        temperature_(setup.real("temperature")),
        guesser_(setup),
        mixer_(Guesser::count(), setup.replies()),
        outlooks_(static_cast<std::size_t>(setup.states()) * setup.outcomes()),
        values_(setup.actions()),
        weights_(setup.actions()) {
    // Replying to forecasts would never try such an action, and so never see what it leads to.
    const auto complete = [](const Replies& replies) { return replies.uses_every_action(); };
    if (!std::all_of(replies_->begin(), replies_->end(), complete)) {
      explore_rounds_ = static_cast<double>(setup.integer("explore_rounds"));
    }
    start_episode();
  }

  int act(Random& random) {
    if (!frozen_ && rounds_ < explore_rounds_) return random.below(setup_.actions());
    const double best = best_value();
    std::transform(values_.begin(), values_.end(), weights_.begin(),
                   [&](double value) { return std::exp((value - best) / temperature_); });
    return random.pick(weights_);
  }

  void observe(const Round& last) {
    const bool learns = !frozen_ && !last.opening();
    if (learns) {
      mixer_.learn(guesses_, last.others());
      guesser_.learn(last);
    }
    guesser_.add_to_history(last);
    look_ahead(last.next_state());
    if (learns) learn_outlook(last);
  }

  void start_episode() {
    guesser_.clear_history();
    look_ahead(setup_.start_state());
  }
  void freeze() { frozen_ = true; }
  void learned(Archive& archive) {
    archive(guesser_, mixer_, outlooks_, mean_payoff_, rounds_);
    if (archive.loading()) start_episode();
  }

  void probe(Probes& out) const {
    const std::span<const double> chances = mixer_.chances();
    out.add("confidence", *std::max_element(chances.begin(), chances.end()));
    out.add("doubt", mixer_.doubt());
  }

 private:
  /// What the rounds after an outcome are worth, beyond the mean payoff.
  struct Outlook {
    double value = 0;
    double visits = 0;
    void learned(Archive& archive) { archive(value, visits); }
  };

  static std::vector<Replies> replies_by_state(const Setup& setup) {
    const UnitPayoffs payoffs = UnitPayoffs::in_every_state(setup);
    std::vector<Replies> all;
    all.reserve(setup.states());
    for (int state = 0; state < setup.states(); ++state) all.emplace_back(payoffs, state);
    return all;
  }

  /// A mean at first, and later a moving one.
  static double rate_after(double samples) { return std::max(1 / samples, 0.05); }

  [[nodiscard]] double best_value() const {
    return *std::max_element(values_.begin(), values_.end());
  }

  /// Forecasts the coming round, and values each action against that forecast.
  void look_ahead(int state) {
    const Replies& replies = (*replies_)[state];
    guesser_.guess(state, replies, guesses_);
    mixer_.forecast(guesses_);
    const Outlook* outlook = &outlooks_[static_cast<std::size_t>(state) * setup_.outcomes()];
    for (int own = 0; own < setup_.actions(); ++own) {
      values_[own] = 0;
      int others = 0;
      for (const double chance : mixer_.chances()) {
        values_[own] += chance * (replies.payoff(own, others++) + discount_ * (outlook++)->value);
      }
    }
  }

  void learn_outlook(const Round& last) {
    const double next = setup_.moves_in(last.next_state()) ? best_value() : values_[last.own()];
    Outlook& outlook = outlooks_[last.state() * setup_.outcomes() + last.outcome()];
    move_towards(outlook.value, next - mean_payoff_, rate_after(++outlook.visits));
    const double paid = (*replies_)[last.state()].payoff(last.own(), last.others());
    move_towards(mean_payoff_, paid, rate_after(++rounds_ + 1));
  }

  Setup setup_;
  const std::vector<Replies>* replies_;
  double discount_;
  double temperature_;
  double explore_rounds_ = 0;
  bool frozen_ = false;

  Guesser guesser_;
  Mixer mixer_;
  /// [state][outcome]
  std::vector<Outlook> outlooks_;
  double mean_payoff_ = 0.5;
  double rounds_ = 0;

  /// Of the coming round.
  std::vector<int> guesses_;
  std::vector<double> values_;
  std::vector<double> weights_;
};
TOURNEY_STRATEGY(
    Forecaster, "forecaster",
    "Forecasts the others' next move from patterns in the history, and replies to it.");

}  // namespace
}  // namespace forecaster
