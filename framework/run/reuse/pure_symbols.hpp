#pragma once

#include <string_view>

namespace tourney::host {

/// Whether a library that imports this symbol learns nothing from outside the process through it:
/// it is of the C or C++ runtime, and computes, allocates or prints. Any unknown symbol is not.
bool is_pure_symbol(std::string_view symbol);

}  // namespace tourney::host
