// Moves as users write them in a spec: C, D, or the chance of C as a decimal or a fraction.
#pragma once

#include <string_view>
#include <vector>

#include "classic.hpp"

namespace classics {

inline constexpr std::string_view word_breaks = " ,;\t\n";

/// The pieces of `text` between any of `breaks`, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view breaks);

/// The chance of cooperating that one word stands for. A Refusal names `parameter`.
double read_move(std::string_view word, std::string_view parameter);

/// A parameter that lists moves. Letters may run together, as in CCD.
std::vector<double> read_moves(const Setup& setup, std::string_view parameter);

/// The parameter `first`. Its length is limited, since `opening_with` adds states for each move.
std::vector<double> read_first_moves(const Setup& setup);

}  // namespace classics
