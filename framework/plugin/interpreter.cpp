#include "plugin/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "model/error.hpp"

namespace tourney::host {

bool interpreted(const Source& source) { return source.provided || source.name.ends_with(".py"); }

std::vector<std::string> interpreter_command(const std::vector<Source>& sources,
                                             const std::filesystem::path& program) {
  const auto folder = install_prefix(program) / "lib/tourney/python";
  if (!exists(folder / "tourney/_native.abi3.so")) {
    throw SpecError(fmt::format(
        "{}: this tourney was built without Python strategies. Install Python's headers "
        "(python3-dev on Debian and Ubuntu) and build it again",
        std::find_if(sources.begin(), sources.end(), interpreted)->name));
  }
  const char* chosen = std::getenv("TOURNEY_PYTHON");
  // Unbuffered, since a worker ends without flushing Python's streams.
  return {chosen != nullptr && *chosen != '\0' ? chosen : "python3", "-u", folder / "worker.py"};
}

std::vector<std::string> interpreter_variables() {
  // The order of a set of strings must not change from one process to the next.
  std::vector<std::string> variables{"PYTHONHASHSEED=0"};
  // There is already a worker for each core.
  if (std::getenv("OMP_NUM_THREADS") == nullptr) variables.emplace_back("OMP_NUM_THREADS=1");
  return variables;
}

}  // namespace tourney::host
