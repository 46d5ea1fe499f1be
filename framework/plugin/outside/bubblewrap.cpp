#include "plugin/outside/bubblewrap.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "os/processes.hpp"
#include "plugin/outside/installations.hpp"

/// Present under AddressSanitizer, which reserves terabytes.
extern "C" __attribute__((weak)) void __asan_init();

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// The size of each folder that a sandbox can write to.
constexpr const char* scratch_bytes = "67108864";
constexpr const char* nobody = "65534";

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

const fs::path& bubblewrap() {
  static const fs::path program = find_program("bwrap", fs::current_path());
  return program;
}

/// The options that show the paths and hide the folders. Returns the empty folders that they make.
Words add_mounts(Words& words, std::set<fs::path> shown, const std::vector<std::string>& hidden) {
  std::error_code absent;
  for (const char* folder : system_folders) {
    if (fs::is_symlink(folder, absent)) {
      append(words, {"--symlink", fs::read_symlink(folder), folder});
    } else if (fs::exists(folder, absent)) {
      shown.insert(folder);
    }
  }
  for (const char* path : {"/etc/alternatives", "/etc/ld.so.cache"}) {
    if (fs::exists(path, absent)) shown.insert(path);
  }
  // Whether each path is shown. A folder comes before what is in it.
  std::map<fs::path, bool> mounts;
  for (const fs::path& path : shown) {
    mounts.emplace(path, true);
    const fs::path real = hidden.empty() ? path : fs::canonical(path, absent);
    for (const fs::path folder : hidden) {
      if (folder == real) mounts[path] = false;
      if (folder != real && is_within(folder, real)) {
        mounts[path / folder.lexically_relative(real)] = false;
      }
    }
  }
  Words emptied;
  for (const auto& [path, show] : mounts) {
    // Bubblewrap would make the folders above a mount for their owner alone.
    append(words, {"--dir", path.parent_path()});
    append(words, show ? Words{"--ro-bind", path, path} : Words{"--tmpfs", path});
    if (!show) emptied.push_back(path);
  }
  return emptied;
}

}  // namespace

void SandboxView::add_file(const fs::path& path, const std::string& contents_from) {
  const auto same = [&](const File& file) { return file.path == path; };
  if (std::any_of(files.begin(), files.end(), same)) return;
  const std::string from = contents_from.empty() ? path.native() : contents_from;
  files.push_back({path, Descriptor(checked(open(from.c_str(), O_RDONLY | O_CLOEXEC), path))});
}

Words SandboxView::environment() const {
  std::string path = "PATH=";
  for (const fs::path& place : shared) {
    if (place.filename() == "bin") path += place.native() + ':';
  }
  Words all{path + "/usr/local/bin:/usr/bin:/bin", "HOME=/tmp", "LANG=C.UTF-8",
            "OMP_NUM_THREADS=1"};
  append(all, variables);
  return all;
}

std::vector<int> SandboxView::descriptors(const Child::Streams& streams) const {
  std::vector<int> all(streams.begin(), streams.end());
  for (const File& file : files) all.push_back(file.contents.number());
  return all;
}

Words sandbox_words(const SandboxView& view) {
  Words words{bubblewrap(),    "--unshare-user",   "--unshare-pid",    "--unshare-net",
              "--unshare-ipc", "--unshare-uts",    "--unshare-cgroup", "--disable-userns",
              "--new-session", "--die-with-parent"};
  append(words, {"--proc", "/proc", "--dev", "/dev"});
  for (const char* scratch : {"/tmp", "/dev/shm"}) {
    append(words, {"--size", scratch_bytes, "--tmpfs", scratch});
  }
  Words read_only = add_mounts(words, view.shared, view.hidden);
  int descriptor = STDERR_FILENO;
  for (const SandboxView::File& file : view.files) {
    append(words, {"--perms", "0555", "--ro-bind-data", std::to_string(++descriptor), file.path});
  }
  append(words, {"--dir", view.folder, "--chdir", view.folder});
  append(read_only, {"/dev", "/"});
  for (const std::string& folder : read_only) append(words, {"--remount-ro", folder});
  return words;
}

Words outer_sandbox_words(const SandboxView& view) {
  Words words{bubblewrap(),    "--unshare-pid", "--unshare-net",
              "--unshare-ipc", "--new-session", "--die-with-parent"};
  // The kernel lets an inner sandbox mount /proc only where one is mounted with nothing covered.
  append(words, {"--proc", "/proc", "--bind", "/proc", "/.proc", "--dev", "/dev", "--dir", "/tmp"});
  std::set<fs::path> shown = view.shared;
  add_installation(bubblewrap(), shown);
  add_mounts(words, shown, view.hidden);
  append(words, {"--chdir", "/", "--cap-drop", "ALL"});
  if (getuid() == 0) {
    append(words, {"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "setpriv", "--reuid",
                   nobody, "--regid", nobody, "--clear-groups", "--inh-caps=-all"});
  }
  words.emplace_back("--");
  return words;
}

std::vector<ResourceLimit> sandbox_limits() {
  std::vector<ResourceLimit> limits{{RLIMIT_NPROC, "nproc", 64},
                                    {RLIMIT_NOFILE, "nofile", 1024},
                                    {RLIMIT_FSIZE, "fsize", 256U << 20U},
                                    {RLIMIT_CORE, "core", 0}};
  // Child holds resident memory to the budget. This counts what is only reserved too.
  if (__asan_init == nullptr) {
    limits.push_back({RLIMIT_DATA, "data", (2 * Child::budget_megabytes + 1024) << 20U});
  }
  for (ResourceLimit& limit : limits) {
    rlimit own{};
    getrlimit(limit.resource, &own);
    limit.most = std::min<std::uint64_t>(limit.most, own.rlim_max);
  }
  return limits;
}

pid_t start_in_sandbox(const SandboxView& view, const Words& command,
                       const Child::Streams& streams) {
  Words words = getuid() == 0 ? outer_sandbox_words(view) : Words{};
  append(words, sandbox_words(view));
  append(words, {"--", "prlimit"});
  for (const ResourceLimit& limit : sandbox_limits()) {
    words.push_back(fmt::format("--{}={}", limit.name, limit.most));
  }
  words.emplace_back("--");
  append(words, command);
  return spawn_with_only(words, view.environment(), view.descriptors(streams));
}

bool has_sandboxes(const Plugins& plugins) {
  return std::any_of(plugins.sources().begin(), plugins.sources().end(),
                     [](const Source& source) { return source.isolated; });
}

void require_sandboxes() {
  constexpr const char* refusal =
      "`isolate: true` needs bubblewrap 0.8 or later, so nothing was run";
  if (bubblewrap().empty()) {
    throw SpecError(fmt::format(
        "{}: `bwrap` is not in PATH. On Debian and Ubuntu, run `apt install bubblewrap`", refusal));
  }
  CallMarker unwatched;
  Child trial(
      [](const Child::Streams& streams) {
        return start_in_sandbox({}, {"true"}, {streams[0], streams[1], streams[1]});
      },
      unwatched);
  trial.allow(60);
  while (trial.receive() == Child::Wait::received) {
  }
  if (trial.status() == 0) return;
  throw SpecError(fmt::format(
      "{}: it cannot make a sandbox here. Containers and some systems forbid the user namespaces "
      "that it needs. It said: {}",
      refusal, trial.inbox.substr(0, trial.inbox.find('\n'))));
}

}  // namespace tourney::host
