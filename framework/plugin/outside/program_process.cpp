#include "plugin/outside/program_process.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "model/text/names.hpp"
#include "os/processes.hpp"
#include "plugin/outside/bubblewrap.hpp"
#include "plugin/outside/installations.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t longest_line = 4096;
/// What the first answer may take beyond the budget, for an interpreter to start.
constexpr double starting_seconds = 2;

pid_t start_isolated(const Source& source, const Child::Streams& streams) {
  SandboxView view{{}, source.hidden, {}, source.folder, {}};
  for (const std::string& file : source.files) view.add_file(file);
  if (is_installed(source.command[0])) add_installation(source.command[0], view.shared);
  // On Debian these interpreters keep parts of themselves in /etc.
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator("/etc", absent)) {
    const std::string name = entry.path().filename();
    if (name == "R" || name.ends_with("-openjdk")) view.shared.insert(entry.path());
  }
  return start_in_sandbox(view, source.command, streams);
}

pid_t start(const Source& source, const Child::Streams& streams) {
  if (source.isolated) return start_isolated(source, streams);
  Words words{"/bin/sh", "-c", R"(cd "$0" && exec "$@")", source.folder};
  words.insert(words.end(), source.command.begin(), source.command.end());
  Words environment = own_environment();
  // There is already a worker for each core.
  if (std::getenv("OMP_NUM_THREADS") == nullptr) environment.emplace_back("OMP_NUM_THREADS=1");
  return spawn_with_only(words, environment, {streams.begin(), streams.end()});
}

std::string trimmed(const std::string& line) {
  constexpr const char* spaces = " \t\r\n";
  const std::size_t first = line.find_first_not_of(spaces);
  if (first == std::string::npos) return "";
  return line.substr(first, line.find_last_not_of(spaces) + 1 - first);
}

std::string ending_of(std::optional<int> status) {
  if (!status) return "closed its output";
  // Bubblewrap reports a signal as a shell does.
  const int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status) - 128;
  if (signal > 0 && signal < SIGRTMIN) return fmt::format("crashed ({})", strsignal(signal));
  return fmt::format("ended with status {}", WEXITSTATUS(*status));
}

}  // namespace

std::string shown_question(const std::string& lines) {
  return shown(trimmed(lines.substr(lines.rfind('\n', lines.size() - 2) + 1)));
}

ProgramProcess::ProgramProcess(const Source& source, CallMarker& marker)
    : child_([&](const Child::Streams& streams) { return start(source, streams); }, marker) {
  tell("tourney 1\n");
}

std::string ProgramProcess::ask(const std::string& lines) {
  child_.allow(Child::budget_seconds + (last_answer_ ? 0 : starting_seconds));
  child_.send(lines);
  std::string& inbox = child_.inbox;
  while (inbox.find('\n') == std::string::npos && inbox.size() <= longest_line) {
    const Child::Wait wait = child_.receive();
    if (wait != Child::Wait::received) throw fault(wait, lines);
  }
  const std::size_t end = std::min(inbox.find('\n'), inbox.size() - 1) + 1;
  last_answer_ = trimmed(inbox.substr(0, end));
  inbox.erase(0, end);
  return *last_answer_;
}

void ProgramProcess::require_silence(const std::string& lines) const {
  if (child_.inbox.empty()) return;
  throw ProgramFault(fmt::format(
      "after its answer to {} it sent {}. Only a `move` line gets an answer, of one line",
      shown_question(lines), shown(child_.inbox.substr(0, child_.inbox.find('\n')))));
}

ProgramFault ProgramProcess::fault(Child::Wait wait, const std::string& lines) {
  if (wait == Child::Wait::over_memory) {
    ProgramFault fault("its program went over that limit");
    fault.status = TOURNEY_OUT_OF_MEMORY;
    return fault;
  }
  const std::string question = shown_question(lines);
  const std::string last = !child_.inbox.empty()
                               ? fmt::format("it sent {} and no newline", shown(child_.inbox))
                           : last_answer_ ? "the last line that it sent was " + shown(*last_answer_)
                                          : "it has sent no line";
  if (wait == Child::Wait::closed) {
    return ProgramFault(
        fmt::format("it {} before it answered {}; {}", ending_of(child_.status()), question, last));
  }
  const std::string silence =
      wait == Child::Wait::stuck ? ", and is waiting for more input"
      : wait == Child::Wait::late
          ? fmt::format(" within {} s (budget.seconds)", Child::budget_seconds)
          : " within budget.match_seconds";
  return ProgramFault(
      fmt::format("it did not answer {}{}; {}. The usual cause is a missing flush: a program must "
                  "end each answer with a newline, and flush its output",
                  question, silence, last));
}

std::optional<std::vector<std::string>> ProgramProcess::replay(const Transcript& transcript,
                                                               std::size_t rounds) try {
  std::vector<std::string> answers;
  for (std::size_t i = 0; i < std::min(rounds, transcript.questions.size()); ++i) {
    answers.push_back(ask(transcript.questions[i]));
  }
  tell("end\n");
  return answers;
} catch (const ProgramFault&) {
  return std::nullopt;
}

}  // namespace tourney::host
