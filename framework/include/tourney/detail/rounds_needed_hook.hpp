#pragma once

#include <tourney/ext/rounds_needed.h>

#include <algorithm>
#include <cstdint>
#include <tourney/detail/boundary.hpp>
#include <tourney/rounds_needed.hpp>
#include <type_traits>

namespace tourney::detail {

template <class T>
concept SaysRoundsNeeded = requires {
  T::rounds_needed();
}
|| requires(const Parameters& parameters) { T::rounds_needed(parameters); };

/// A method that was meant as the hook, and lacks `static`.
template <class T>
concept MisdeclaresRoundsNeeded =
    !SaysRoundsNeeded<T> && std::is_member_function_pointer_v<decltype(&T::rounds_needed)>;

template <class T>
tourney_rounds rounds_needed_by(const Parameters& parameters) {
  const auto answer = [&] {
    if constexpr (requires { T::rounds_needed(); }) {
      return T::rounds_needed();
    } else {
      return T::rounds_needed(parameters);
    }
  }();
  RoundsNeeded needed;
  if constexpr (std::is_arithmetic_v<decltype(answer)>) {
    needed.match = static_cast<std::int64_t>(answer);
  } else {
    needed = answer;
  }
  return {static_cast<std::uint64_t>(std::max<std::int64_t>(needed.match, 0)),
          static_cast<std::uint64_t>(std::max<std::int64_t>(needed.exploring, 0))};
}

/// Calls `ask` with an entrant's parameters before any game is known, and gives the status.
template <class Ask>
tourney_status with_parameters(const tourney_strategy* strategy, const tourney_value* values,
                               const tourney_host* host, Ask ask) noexcept {
  try {
    tourney_setup setup{};
    setup.strategy = strategy;
    setup.parameters = &values;
    Setup::Kept kept;
    ask(Parameters(Setup(setup, Offer::of(strategy).about, kept)));
    return TOURNEY_OK;
  } catch (...) {
    return status_of_exception(*host);
  }
}

template <class T>
tourney_status ask_rounds_needed(const tourney_strategy* strategy, const tourney_value* parameters,
                                 const tourney_host* host, tourney_rounds* rounds) noexcept {
  return with_parameters(strategy, parameters, host,
                         [=](const Parameters& given) { *rounds = rounds_needed_by<T>(given); });
}

}  // namespace tourney::detail
