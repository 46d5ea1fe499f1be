#pragma once

#include <string>

namespace tourney::host {

struct SyntaxHint {
  int line = 0;
  std::string cause;
};

/// The slip of typing behind an error of the YAML parser, which often notices it lines later and
/// under another name.
SyntaxHint explain_syntax_error(const std::string& bytes, int line, const std::string& message);

}  // namespace tourney::host
