#include "plugin/outside/program_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "match/guard_signals.hpp"
#include "os/standard_streams.hpp"
#include "plugin/meter/meter.hpp"
#include "plugin/meter/output_capture.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t whole_match = SIZE_MAX;
/// Two counts of this many openings differ by half of it with a chance below 1e-8.
constexpr int openings_counted = 64;

/// The rounds of the check that comes before each match.
std::size_t few_rounds_of(const Transcript& match) {
  return std::min<std::size_t>(16, match.answers.size() / 8 + 2);
}

}  // namespace

std::unique_ptr<ProgramProcess> ProgramPool::start() const {
  return std::make_unique<ProgramProcess>(source_, marker_);
}

std::unique_ptr<ProgramProcess> ProgramPool::take() {
  const Meter::Unmetered checking;
  if (idle_.empty()) return start();
  std::unique_ptr<ProgramProcess> process = std::move(idle_.back());
  idle_.pop_back();
  if (random() && !process->replay(reference_, 1)) stop_reusing();
  if (!reuses_ || (!random() && !repeats(*process, reference_, few_rounds_of(reference_)))) {
    return start();
  }
  unverified_ = true;
  return process;
}

void ProgramPool::give_back(std::unique_ptr<ProgramProcess> process, Transcript match) {
  if (!reuses_) return;
  ++matches_;
  rounds_played_ += match.answers.size();
  if (process->matches > 1) {
    latest_ = std::move(match);
  } else if (reference_.answers.empty()) {
    reference_ = std::move(match);
  }
  if (!reference_.answers.empty()) idle_.push_back(std::move(process));
}

bool ProgramPool::verify() {
  // The checks must stay a small part of a slow program's moves.
  if (!unverified_ || rounds_checked_ > 4096 + rounds_played_ / 2) return true;
  const Meter::Unmetered checking;
  unverified_ = false;
  std::vector<std::unique_ptr<ProgramProcess>> processes = std::exchange(idle_, {});
  for (const auto& process : processes) {
    // A match follows the short check, so that check must leave nothing behind either.
    const std::size_t few = few_rounds_of(reference_);
    const bool afresh = random() ? opens_as_at_first(*process)
                                 : repeats(*process, reference_, whole_match) &&
                                       repeats(*process, reference_, few) &&
                                       repeats(*process, reference_, few);
    if (!afresh) return false;
  }
  // What it keeps may show only against other opponents than the reference's.
  if (!random() && matches_ >= 4 * matches_at_reference_ && !latest_.answers.empty()) {
    matches_at_reference_ = matches_;
    if (!repeats(*start(), latest_, whole_match)) return false;
    reference_ = latest_;
  }
  idle_ = std::move(processes);
  return true;
}

/// If the process does not answer as in that match, this finds out why.
bool ProgramPool::repeats(ProgramProcess& process, const Transcript& match, std::size_t rounds) {
  const auto answers = process.replay(match, rounds);
  rounds_checked_ += std::min(rounds, match.answers.size());
  if (answers && std::equal(answers->begin(), answers->end(), match.answers.begin())) return true;
  if (answers && is_random(match)) openings_ = openings_of(*start());
  if (!random()) stop_reusing();
  GuardSignals::restart = true;
  idle_.clear();
  return false;
}

/// Two new processes replay the match, for longer than it took to see a difference. The program is
/// random if they differ from each other or, as with a fixed seed, from one replay to the next.
bool ProgramPool::is_random(const Transcript& match) const {
  constexpr std::size_t last_counted = 8;
  const std::size_t times =
      std::clamp<std::size_t>(4 * rounds_checked_ / match.answers.size(), 12, 64);
  const auto one = start();
  const auto other = start();
  std::set<std::vector<std::string>> distinct;
  for (std::size_t i = 0; i < times; ++i) {
    const auto answers = one->replay(match, whole_match);
    if (!answers) return false;
    if (answers != other->replay(match, whole_match)) return true;
    if (i + last_counted >= times) distinct.insert(*answers);
  }
  return distinct.size() > last_counted / 2;
}

std::optional<ProgramPool::Openings> ProgramPool::openings_of(ProgramProcess& process) {
  Openings openings;
  for (int i = 0; i < openings_counted; ++i) {
    const auto answers = process.replay(reference_, 1);
    if (!answers) return std::nullopt;
    ++openings[answers->front()];
  }
  rounds_checked_ += openings_counted;
  return openings;
}

/// Checks a random program by how often it opens with each move, since no single answer is wrong.
bool ProgramPool::opens_as_at_first(ProgramProcess& process) {
  std::optional<Openings> now = openings_of(process);
  const auto alike = [&](const auto& first) {
    return std::abs(first.second - (*now)[first.first]) <= openings_counted / 2;
  };
  if (now && openings_ && std::all_of(openings_->begin(), openings_->end(), alike)) return true;
  stop_reusing();
  return false;
}

void ProgramPool::stop_reusing() {
  reuses_ = unverified_ = false;
  idle_.clear();
  GuardSignals::restart = true;
  const Meter::Output for_organiser(OutputCapture::terminal);
  print_diagnostic(fmt::format(
      "{} does not start afresh at a `match` line, so each match gets a new process, which is slow",
      source_.name));
}

}  // namespace tourney::host
