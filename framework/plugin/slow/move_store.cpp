// After the heading, each line is one of these. TEXT has \\ for a backslash and \n for a new line.
//
//     call KEY CHECKSUM
//     move|missed|fault KEY MOVE CALLS COMMAND TEXT CHECKSUM
#include "plugin/slow/move_store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>
#include <utility>

#include "model/error.hpp"
#include "os/files.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host {
namespace {

constexpr std::string_view heading = "tourney kept moves, format 1";
constexpr std::array<const char*, 3> kind_names{"move", "missed", "fault"};
constexpr std::size_t checksum_size = 8;

std::string checksum_of(std::string_view fields) {
  return hash_of(fields).substr(0, checksum_size);
}

std::string start_of_line(const std::string& key, KeptMove::Kind kind) {
  return fmt::format("{} {}", kind_names.at(static_cast<std::size_t>(kind)), key);
}

std::string escaped(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    if (byte == '\\' || byte == '\n') line += '\\';
    line += byte == '\n' ? 'n' : byte;
  }
  return line;
}

std::string unescaped(std::string_view line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool escape = line[i] == '\\' && i + 1 < line.size();
    i += escape ? 1 : 0;
    text += escape && line[i] == 'n' ? '\n' : line[i];
  }
  return text;
}

}  // namespace

MoveStore::MoveStore(std::filesystem::path file) : file_(std::move(file)) {}

void MoveStore::fail(std::string_view cause) const {
  throw SpecError(fmt::format("{}: {}", file_.string(), cause));
}

std::string MoveStore::read(Line line) const {
  std::string bytes(line.size, '\0');
  const ssize_t size =
      pread(descriptor_.number(), bytes.data(), bytes.size(), static_cast<off_t>(line.offset));
  if (size < 0) fail(fmt::format("cannot read the kept moves: {}", std::strerror(errno)));
  bytes.resize(size);
  return bytes;
}

void MoveStore::catch_up() {
  if (descriptor_.number() < 0) {
    descriptor_ = Descriptor(open(file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (descriptor_.number() < 0 && errno == ENOENT) return;
  }
  struct stat status {};
  if (descriptor_.number() < 0 || fstat(descriptor_.number(), &status) < 0) {
    fail(fmt::format("cannot read the kept moves: {}", std::strerror(errno)));
  }
  constexpr std::uint64_t block = 1 << 20;
  const auto size = static_cast<std::uint64_t>(status.st_size);
  std::string rest;
  for (std::uint64_t offset = indexed_; offset < size; offset += block) {
    rest += read({offset, std::min(block, size - offset)});
    std::size_t start = 0;
    for (std::size_t end = 0; (end = rest.find('\n', start)) != std::string::npos;
         start = end + 1) {
      index(std::string_view(rest).substr(start, end - start), indexed_ + start);
    }
    indexed_ += start;
    rest.erase(0, start);
  }
  torn_ = !rest.empty();
}

void MoveStore::index(std::string_view line, std::uint64_t offset) {
  if (offset == 0 && line != heading) {
    fail(
        fmt::format("it does not begin with '{}', so this tourney cannot read it. Move it away, "
                    "or choose another folder with --out",
                    heading));
  }
  if (line.size() <= checksum_size) return;
  const std::string_view fields = line.substr(0, line.size() - checksum_size - 1);
  if (!line.ends_with(checksum_of(fields))) return;
  if (fields.starts_with("call ")) {
    ++calls_;
    return;
  }
  std::string start(fields.substr(0, fields.find(' ', fields.find(' ') + 1)));
  const Line place{offset + start.size(), fields.size() - start.size()};
  const auto [known, fresh] = lines_.emplace(std::move(start), place);
  if (!fields.starts_with("move ")) known->second = place;
}

std::optional<KeptMove> MoveStore::find(const std::string& key, KeptMove::Kind kind) {
  catch_up();
  const auto found = lines_.find(start_of_line(key, kind));
  if (found == lines_.end()) return std::nullopt;
  KeptMove kept{kind, 0, 0, 0, {}};
  std::istringstream fields(read(found->second));
  if (!(fields >> kept.move >> kept.calls >> kept.command).ignore()) return std::nullopt;
  std::getline(fields, kept.text);
  kept.text = unescaped(kept.text);
  return kept;
}

std::uint64_t MoveStore::calls() {
  catch_up();
  return calls_;
}

void MoveStore::add(const std::string& key, const KeptMove& kept) {
  append(fmt::format("{} {} {} {} {}", start_of_line(key, kept.kind), kept.move, kept.calls,
                     kept.command, escaped(kept.text)));
}

void MoveStore::add_call(const std::string& key) { append("call " + key); }

void MoveStore::append(const std::string& fields) {
  const auto refuse = [&] {
    fail(fmt::format(
        "cannot save a slow player's move: {}. If the disk is full, free some space; the same "
        "command continues",
        std::strerror(errno)));
  };
  if (!writable_) {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    Descriptor opened(file_.empty()
                          ? memfd_create("kept moves", MFD_CLOEXEC)
                          : open(file_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (opened.number() < 0) refuse();
    descriptor_ = std::move(opened);
    writable_ = true;
  }
  catch_up();
  std::string lines = torn_ ? "\n" : "";
  if (indexed_ == 0) {
    // A heading that was cut short is finished.
    const std::size_t begun = std::min(heading.size(), read({0, heading.size()}).size());
    lines = fmt::format("{}\n", heading.substr(begun));
  }
  lines += fmt::format("{} {}\n", fields, checksum_of(fields));
  if (!write_all(descriptor_.number(), lines)) refuse();
  // The system has the line already, so this guards only against a loss of power.
  if (since_sync_.seconds() < 1) return;
  fdatasync(descriptor_.number());
  since_sync_.lap();
}

}  // namespace tourney::host
