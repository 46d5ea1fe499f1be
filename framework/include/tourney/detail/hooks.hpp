// Calls a strategy's `act` and `observe` with the arguments that their signatures ask for.
#pragma once

#include <concepts>
#include <cstdint>
#include <tourney/probes.hpp>
#include <tourney/random.hpp>
#include <tourney/round.hpp>
#include <tourney/setup.hpp>
#include <type_traits>
#include <vector>

namespace tourney {

/// Every round so far, the opening included. Its memory grows with the match.
using History = std::vector<Round>;

namespace detail {

template <class... Args>
struct Arguments {
  template <class T>
  static constexpr bool has = (std::is_same_v<std::remove_cvref_t<Args>, T> || ...);
  static constexpr int count = sizeof...(Args);
};

template <class R, class C, class... Args>
Arguments<Args...> arguments_of(R (C::*)(Args...));
template <class R, class C, class... Args>
Arguments<Args...> arguments_of(R (C::*)(Args...) const);
template <class R, class... Args>
Arguments<Args...> arguments_of(R (*)(Args...));

template <class S>
concept Acts = requires {
  arguments_of(&S::act);
};
template <class S>
concept Observes = requires {
  arguments_of(&S::observe);
};
template <class S>
concept Probed = requires(const S& s, Probes& out) {
  s.probe(out);
};

template <class S, class T>
consteval bool act_asks_for() {
  if constexpr (Acts<S>) return decltype(arguments_of(&S::act))::template has<T>;
  return false;
}
template <class S, class T>
consteval bool observe_asks_for() {
  if constexpr (Observes<S>) return decltype(arguments_of(&S::observe))::template has<T>;
  return false;
}
template <class S, class T>
consteval bool asks_for() {
  return act_asks_for<S, T>() || observe_asks_for<S, T>();
}

/// All that a hook can ask for.
struct HookArguments {
  Random& random;
  Turn turn{};
  const History* history = nullptr;
  const Round* round = nullptr;
  Situation situation{};

  template <class Arg>
  [[nodiscard]] decltype(auto) get() const {
    using T = std::remove_cvref_t<Arg>;
    if constexpr (std::is_same_v<T, Random>) {
      static_assert(std::is_same_v<Arg, Random&>, "tourney: take the generator as `Random&`");
      return (random);
    } else if constexpr (std::is_same_v<T, Turn>) {
      return (turn);
    } else if constexpr (std::is_same_v<T, Situation>) {
      return Situation(situation);
    } else if constexpr (std::is_same_v<T, History>) {
      static_assert(std::is_same_v<Arg, const History&>, "tourney: take it as `const History&`");
      return *history;
    } else {
      static_assert(std::is_same_v<T, Round>,
                    "tourney: `act` and `observe` can take `Random&`, `Turn`, `Situation` and "
                    "`const History&`, and `observe` takes `const Round&`; "
                    "read `Setup` in the constructor");
      static_assert(!std::is_same_v<Arg, Round&>, "tourney: take the round as `const Round&`");
      return *round;
    }
  }
};

/// A move too large for an Action stays illegal, and does not wrap round to a legal one.
template <class S, class... Args>
[[gnu::always_inline]] inline Action act_with(S& player, const HookArguments& arguments,
                                              Arguments<Args...> /*signature*/) {
  using Move = std::remove_cvref_t<decltype(player.act(arguments.get<Args>()...))>;
  static_assert(!Arguments<Args...>::template has<Round>,
                "tourney: `act` cannot take a Round; keep what you need of it in `observe`");
  static_assert(std::integral<Move> && !std::is_same_v<Move, bool>,
                "tourney: `act` must return an Action, such as `cooperate` or `defect`");
  const auto move = static_cast<std::make_unsigned_t<Move>>(player.act(arguments.get<Args>()...));
  return move < UINT8_MAX ? static_cast<Action>(move) : Action{UINT8_MAX};
}

template <class S>
[[gnu::always_inline]] inline Action act(S& player, const HookArguments& arguments) {
  return act_with(player, arguments, decltype(arguments_of(&S::act)){});
}

template <class S, class... Args>
[[gnu::always_inline]] inline void observe_with(S& player, const HookArguments& arguments,
                                                Arguments<Args...> /*signature*/) {
  static_assert(Arguments<Args...>::template has<Round>,
                "tourney: `observe` must take `const Round&`");
  player.observe(arguments.get<Args>()...);
}

template <class S>
[[gnu::always_inline]] inline void observe(S& player, const HookArguments& arguments) {
  if constexpr (Observes<S>) observe_with(player, arguments, decltype(arguments_of(&S::observe)){});
}

/// Catches a hook that is there but unusable (private, overloaded or a template), which would
/// otherwise be passed over in silence: a name that both bases have is ambiguous.
struct HookNames {
  void observe();
  void probe();
};
template <class S>
struct WithHookNames : S, HookNames {};

// C++ cannot list a struct's members, so a hook under another name is found by trying names.
#define TOURNEY_DETAIL_TAKES_ROUND(name) \
  (requires { requires decltype(arguments_of(&S::name))::template has<Round>; })

/// Typing mistakes for `observe`.
template <class S>
concept MisspellsObserve = TOURNEY_DETAIL_TAKES_ROUND(observ) ||
    TOURNEY_DETAIL_TAKES_ROUND(Observe) || TOURNEY_DETAIL_TAKES_ROUND(observes) ||
    TOURNEY_DETAIL_TAKES_ROUND(observed) || TOURNEY_DETAIL_TAKES_ROUND(observer) ||
    TOURNEY_DETAIL_TAKES_ROUND(obseve) || TOURNEY_DETAIL_TAKES_ROUND(obsrve) ||
    TOURNEY_DETAIL_TAKES_ROUND(oberve) || TOURNEY_DETAIL_TAKES_ROUND(obsevre) ||
    TOURNEY_DETAIL_TAKES_ROUND(obesrve) || TOURNEY_DETAIL_TAKES_ROUND(obverse);

/// Other libraries' names for `observe`. A struct that asks for the History or a Situation may use
/// them freely.
template <class S>
concept RenamesObserve = TOURNEY_DETAIL_TAKES_ROUND(update) || TOURNEY_DETAIL_TAKES_ROUND(Update) ||
                         TOURNEY_DETAIL_TAKES_ROUND(learn) || TOURNEY_DETAIL_TAKES_ROUND(step) ||
                         TOURNEY_DETAIL_TAKES_ROUND(record) ||
                         (TOURNEY_DETAIL_TAKES_ROUND(remember) &&
                          !requires(const S& s, const Round& last) { s.remember(0, last); }) ||
                         TOURNEY_DETAIL_TAKES_ROUND(on_round) ||
                         TOURNEY_DETAIL_TAKES_ROUND(onRound) ||
                         TOURNEY_DETAIL_TAKES_ROUND(after_round) ||
                         TOURNEY_DETAIL_TAKES_ROUND(observe_round) ||
                         TOURNEY_DETAIL_TAKES_ROUND(observeRound);

#undef TOURNEY_DETAIL_TAKES_ROUND

template <class S>
consteval bool check_hooks() {
  static_assert(Acts<S>, "tourney: a strategy needs one public `Action act(...)`, no template");
  static_assert(std::is_constructible_v<S, const Setup&> || std::is_default_constructible_v<S>,
                "tourney: a strategy's constructor takes `const Setup&` or nothing");
  static_assert(std::is_move_constructible_v<S>, "tourney: a strategy must be movable");
  static_assert(
      Observes<S> || !(MisspellsObserve<S> ||
                       (RenamesObserve<S> && !asks_for<S, History>() && !asks_for<S, Situation>())),
      "tourney: a function takes a Round but would never be called; name it `observe`");
  static_assert(
      (std::is_constructible_v<S, const Setup&> && !std::is_aggregate_v<S>) ||
          !requires { S::parameters; },
      "tourney: nothing reads the `parameters`; add a public constructor from `const Setup&`");
  if constexpr (!std::is_final_v<S>) {
    static_assert(
        Observes<S> || requires { &WithHookNames<S>::observe; },
        "tourney: `observe` must be one public function, and no template");
    static_assert(
        Probed<S> || requires { &WithHookNames<S>::probe; },
        "tourney: write the probe hook as a public `void probe(Probes&) const`");
  }
  return true;
}

}  // namespace detail
}  // namespace tourney
