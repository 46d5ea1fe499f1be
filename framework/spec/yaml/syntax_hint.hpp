#pragma once

#include <string>

namespace tourney::host {

struct SyntaxHint {
  int line = 0;
  std::string cause;
};

/// Guesses the typing mistake behind a yaml-cpp error, which often has a later line and another
/// cause.
SyntaxHint explain_syntax_error(const std::string& bytes, int line, const std::string& message);

}  // namespace tourney::host
