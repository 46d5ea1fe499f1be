#include "worker/sandbox/start.hpp"

#include <fmt/format.h>
#include <link.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "os/processes.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/outside/bubblewrap.hpp"
#include "plugin/outside/installations.hpp"
#include "worker/sandbox/fork_server.hpp"
#include "worker/sandbox/messages.hpp"

namespace tourney::host::sandbox {
namespace {

namespace fs = std::filesystem;

/// A command that ends up in `serve`, and what it needs to see.
struct Runtime {
  Words command;
  std::set<fs::path> shared;
  Words variables;

  [[nodiscard]] SandboxView view(const Source& source, const std::string& role) const {
    SandboxView made{shared, source.hidden, {}, source.folder, variables};
    made.variables.push_back(fmt::format("{}={}", role_variable, role));
    return made;
  }
};

/// The program, and the libraries that it has loaded from outside the system.
Runtime compiled_runtime() {
  if (supervisors_program.empty()) supervisors_program = tourney_program();
  Runtime runtime{{supervisors_program, "worker"}, {}, {}};
  add_installation(supervisors_program, runtime.shared);
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* shared) {
        const fs::path file = fs::path(library->dlpi_name).lexically_normal();
        if (file.is_absolute() && !is_in_system(file) && !is_within(file, "/proc")) {
          static_cast<std::set<fs::path>*>(shared)->insert(file);
        }
        return 0;
      },
      &runtime.shared);
  return runtime;
}

/// The interpreter behind a script, such as one of pyenv's.
fs::path real_interpreter(const fs::path& program) {
  std::string start(2, ' ');
  std::ifstream(program).read(start.data(), 2);
  if (start != "#!") return program;
  CallMarker unwatched;
  Child python(
      [&](const Child::Streams& streams) {
        return spawn_with_only({program, "-c", "import sys; print(sys.executable, end='')"},
                               own_environment(), {streams.begin(), streams.end()});
      },
      unwatched);
  python.allow(60);
  while (python.receive() == Child::Wait::received) {
  }
  return python.inbox;
}

Runtime python_runtime(const Source& source) {
  Runtime runtime = compiled_runtime();
  runtime.command = interpreter_command({source}, supervisors_program);
  const fs::path found = find_program(runtime.command[0], fs::current_path());
  if (found.empty()) throw std::system_error(ENOENT, std::generic_category(), runtime.command[0]);
  runtime.command[0] = real_interpreter(found);
  add_installation(runtime.command[0], runtime.shared);
  runtime.shared.insert(fs::path(runtime.command.back()).parent_path());
  runtime.variables = {"PYTHONHASHSEED=0"};
  // Where `pip install --user` puts packages.
  const char* home = std::getenv("HOME");
  const fs::path user = fs::path(home != nullptr ? home : "/") / ".local";
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(user / "lib", absent)) {
    if (entry.path().filename().native().starts_with("python3"))
      runtime.shared.insert(entry.path());
  }
  runtime.variables.push_back("PYTHONUSERBASE=" + user.native());
  return runtime;
}

/// The adapter that imports the slow library which the source seems to need, if any.
std::string slow_imports(const Source& source) {
  const auto mentions = [&](const char* word) {
    return source.text.find(word) != std::string::npos;
  };
  if (mentions("import axelrod") || mentions("from axelrod")) return "axelrod";
  return mentions("numpy") || mentions("def strategy") ? "contest" : "";
}

}  // namespace

pid_t start_sandbox(const Source& source, const Child::Streams& streams) {
  static std::map<bool, Runtime> runtimes;
  const bool python = interpreted(source);
  if (!runtimes.contains(python)) {
    runtimes[python] = python ? python_runtime(source) : compiled_runtime();
  }
  const Runtime& runtime = runtimes[python];
  SandboxView view = runtime.view(source, "");
  view.add_file(source.name, python ? "" : source.copy);
  if (!python) view.add_file(copy_in_sandbox, source.copy);
  for (const std::string& file : source.files) view.add_file(file);

  // Never destroyed, as the sandboxes may outlive static variables.
  static auto* const servers = new std::map<std::string, ForkServer>;
  const std::string role =
      fmt::format("{} {}", fork_server_role, python ? slow_imports(source) : "compiled");
  if (!servers->contains(role))
    servers->try_emplace(role, runtime.view(source, role), runtime.command);
  if (const std::optional<pid_t> forked = servers->at(role).start(view, streams)) return *forked;
  return start_in_sandbox(view, runtime.command, streams);
}

}  // namespace tourney::host::sandbox
