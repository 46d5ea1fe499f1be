#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

/// The instruction sets that this build and this processor share, best first.
std::vector<std::string> instruction_sets();

/// Makes the referee and every Highway plugin in this process use one of them. Throws
/// SpecError, listing them, for any other name.
void use_instruction_set(std::string_view name);

/// The one that the referee's kernels run on.
std::string instruction_set();
/// The same, as `tourney_setup` gives it.
std::uint32_t vector_bits();

}  // namespace tourney::host
