// Replacements for the library functions through which randomness from outside reaches a plugin.
// Each counts the call, so the host has evidence of even the rarest draw.
#pragma once

#include <cstdint>
#include <string_view>

namespace tourney::host {

/// What a plugin should call in place of the function with this symbol, or null.
void* outside_call_replacement(std::string_view symbol);

/// How many of those calls plugins have made in this process.
std::uint64_t outside_calls();

/// Sets the wall clock that plugins see back by a new random time, of up to six months. Otherwise
/// all matches that seed a generator with the same second would be the same match.
void shift_wall_clock();

/// 64 bits that no seed controls.
std::uint64_t outside_word();

}  // namespace tourney::host
