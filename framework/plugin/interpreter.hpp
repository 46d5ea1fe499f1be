#pragma once

#include <tourney/abi.h>

#include <functional>
#include <string>
#include <vector>

#include "plugin/plugins.hpp"

/// Strategies that are no shared library. Their workers run inside an interpreter.
namespace tourney::host {

bool interpreted(const Source& source);

/// The command that starts a worker for these sources, some of which are interpreted. Its first
/// word is looked up in PATH, and it must end up calling `serve` with an Interpreter.
std::vector<std::string> interpreter_command(
    const std::vector<Source>& sources, const std::filesystem::path& program = tourney_program());
/// NAME=VALUE texts to put first in that command's environment.
std::vector<std::string> interpreter_variables();

struct Interpreted {
  /// Lives as long as the process.
  const tourney_library* library = nullptr;
  /// Whatever decides its play besides the source's own bytes. It joins the plugin's hash.
  std::string version;
};

/// Is called at most once for each source. Throws SpecError if the source will not load.
using Interpreter = std::function<Interpreted(const Source&)>;

}  // namespace tourney::host
