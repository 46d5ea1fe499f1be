#include "plugin/meter/output_capture.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "model/text/printable.hpp"
#include "os/files.hpp"

namespace tourney::host {
namespace {

constexpr off_t text_start = 16;
/// The most that is read of one call's output.
constexpr off_t text_end = 1 << 20;

}  // namespace

OutputCapture::OutputCapture(const SharedLogs& logs) : logs_(logs), memory_("output", text_end) {
  static_assert(offsetof(Header, first_bytes) == text_start);
  header().owner = discarded;
  header().first_bytes = mark;
}

OutputCapture::OutputCapture(const SharedLogs& logs, Descriptor file)
    : logs_(logs), memory_(std::move(file)), relay_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)) {
  rewind();
  // An unfinished line must not wait in the buffer for another entry's call.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  dup2(descriptor(), STDOUT_FILENO);
  dup2(descriptor(), STDERR_FILENO);
}

void OutputCapture::rewind() const {
  lseek(descriptor(), text_start, SEEK_SET);
  header().first_bytes = mark;
}

void OutputCapture::limit_size() const {
  // The worker's streams share this descriptor's position.
  const off_t end = lseek(descriptor(), 0, SEEK_CUR);
  if (end <= text_end) return;
  lseek(descriptor(), text_end, SEEK_SET);
  header().lost += end - text_end;
}

void OutputCapture::deliver() const {
  const off_t end = std::max(text_start, lseek(descriptor(), 0, SEEK_CUR));
  const off_t kept_end = std::min(end, text_end);
  const std::uint64_t lost = header().lost.exchange(0) + (end - kept_end);
  const std::string_view text(static_cast<const char*>(memory_.address()) + text_start,
                              kept_end - text_start);
  const std::int32_t owner = header().owner;
  const bool logged = owner >= 0 && owner < std::ssize(logs_.slots());
  if (logged && !logs_.slots()[owner].to_terminal) {
    const std::size_t half = text.size() / 2;
    logs_.slots()[owner].print(text.substr(0, half));
    logs_.slots()[owner].print(text.substr(half), lost);
  } else if (owner != discarded && relay_.number() >= 0) {
    write_all(relay_.number(), text);
  } else if (owner != discarded) {
    write_all(STDERR_FILENO, printable_lines(text));
  }
  if (lost > 0)
    fallocate(descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, text_end, off_t{1} << 40);
  rewind();
}

}  // namespace tourney::host
