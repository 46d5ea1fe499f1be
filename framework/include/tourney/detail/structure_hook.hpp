#pragma once

#include <tourney/ext/structure.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tourney/detail/rounds_needed_hook.hpp>
#include <tourney/structure.hpp>
#include <type_traits>

namespace tourney::detail {

template <class T>
concept DeclaresStructure = requires(std::string_view name, const Parameters& parameters) {
  T::structure(name, parameters);
};

/// A method that was meant as the hook, and lacks `static` or has other arguments.
template <class T>
concept MisdeclaresStructure =
    !DeclaresStructure<T> && (std::is_member_function_pointer_v<decltype(&T::structure)> ||
                              std::is_function_v<std::remove_pointer_t<decltype(&T::structure)>>);

template <class T>
tourney_status ask_structure(const tourney_strategy* strategy, const tourney_value* parameters,
                             std::uint32_t parameter, const tourney_host* host,
                             tourney_shape* shape) noexcept {
  return with_parameters(strategy, parameters, host, [=](const Parameters& given) {
    const Structure structure =
        T::structure(std::string_view(strategy->parameters[parameter]->name), given);
    shape->kind = structure.kind;
    shape->length = static_cast<std::uint64_t>(std::max<std::int64_t>(structure.length, 0));
    shape->minimum = structure.minimum;
    shape->maximum = structure.maximum;
    shape->moves = structure.names;
    shape->sees_own_move = structure.sees_own_move ? 1 : 0;
  });
}

}  // namespace tourney::detail
