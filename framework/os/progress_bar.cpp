#include "os/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace tourney::host {
namespace {

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::min(std::ceil(seconds), 1e15));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  if (whole < 48 * 3600) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
  return fmt::format("{} days", whole / (24 * 3600));
}

/// Whether the Python package started this program, and draws the bar itself from marked lines.
bool reports_lines() {
  static const bool asked = std::getenv("TOURNEY_PROGRESS_LINES") != nullptr;
  return asked;
}

}  // namespace

ProgressBar::ProgressBar(bool wanted)
    : visible_(reports_lines() || (wanted && isatty(STDERR_FILENO) != 0)) {}

ProgressBar::~ProgressBar() {
  if (drawn_at_ > 0 && !reports_lines()) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double done, double left, double earlier,
                       const std::function<std::string()>& remark) {
  if (!visible_ || age_.seconds() < drawn_at_ + 0.2) return;
  drawn_at_ = age_.seconds();
  const double share = std::clamp((earlier + done) / std::max(earlier + done + left, 1.0), 0., 1.);
  constexpr std::size_t width = 30;
  std::string line = fmt::format("[{:<{}}] {:3}%", std::string(share * width, '#'), width,
                                 static_cast<int>(100 * share));
  if (done > 0) line += fmt::format("  {} left", duration_text(drawn_at_ * left / done));
  if (remark) line += "  " + remark();
  if (reports_lines()) return fmt::print(stderr, "\x1e{:.4f} {}\n", share, line);
  winsize terminal{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0) {
    line = line.substr(0, terminal.ws_col - 1);
  }
  // The cursor waits at the start of the line, so that a message overwrites the bar.
  std::fputs(("\r" + line + "\x1b[K\r").c_str(), stderr);
}

}  // namespace tourney::host
