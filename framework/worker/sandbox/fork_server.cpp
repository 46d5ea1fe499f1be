#include "worker/sandbox/fork_server.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "os/files.hpp"
#include "os/processes.hpp"
#include "worker/sandbox/server.hpp"
#include "worker/wire.hpp"

namespace tourney::host::sandbox {
namespace {

constexpr const char* failure = "cannot join a sandbox";
/// Linux passes no more in one message.
constexpr std::size_t most_descriptors = 253;
/// The number of `pidfd_open` on every architecture, which older headers lack.
constexpr long pidfd_open_call = 434;

/// It travels in a file, so that only the child reads it.
struct Order {
  Words words;
  std::string folder;
  std::uint64_t megabytes = 0;
  void serialize(auto& archive) { archive(words, folder, megabytes); }
};

/// One byte, with descriptors or with the sender's credentials.
struct Packet {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors * sizeof(int))> control{};
  msghdr header{nullptr, 0, &data, 1, control.data(), control.size(), 0};

  /// Null if the other end has gone.
  const cmsghdr* receive(int socket) {
    ssize_t count = 0;
    while ((count = recvmsg(socket, &header, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) {
    }
    return count > 0 ? CMSG_FIRSTHDR(&header) : nullptr;
  }
};

/// Makes the sandbox round a `cat`, whose echo shows that it is ready and which keeps it alive.
/// Then moves this process, and the children that it will have, into its namespaces.
void join_new_sandbox(Words words, std::vector<int> descriptors) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), failure);
  descriptors[STDIN_FILENO] = descriptors[STDOUT_FILENO] = descriptors[STDERR_FILENO] = ends[1];
  words.insert(words.end(), {"--as-pid-1", "--", "cat"});
  const pid_t bubblewrap = spawn_with_only(words, own_environment(), descriptors);
  close(ends[1]);
  char echo = '\1';
  const bool ready = write(ends[0], &echo, 1) == 1 && read(ends[0], &echo, 1) == 1 && echo == '\1';
  const std::vector<pid_t> inside = descendants_of(bubblewrap);
  checked(ready && inside.size() == 1 ? 0 : -1, failure);
  const Descriptor cat(checked(syscall(pidfd_open_call, inside[0], 0), failure));
  checked(setns(cat.number(), CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                                  CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP),
          failure);
}

/// Joining a user namespace grants capabilities in it, which bubblewrap's own child would not have.
void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  checked(syscall(SYS_capset, &header, none.data()), failure);
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), failure);
}

/// In the process that will run the entrant's code.
void confine(const std::string& folder) {
  for (const int number : open_descriptors()) close(number);
  checked(setsid(), failure);
  checked(chdir(folder.c_str()), failure);
  for (const ResourceLimit& limit : sandbox_limits()) {
    const rlimit both{limit.most, limit.most};
    checked(setrlimit(limit.resource, &both), failure);
  }
}

/// The descriptors are those that `sandbox_words` expects, and then the order.
[[noreturn]] void become_sandbox(std::vector<int> descriptors, const Interpreter& interpreter) {
  Order order;
  try {
    std::string bytes(checked(lseek(descriptors.back(), 0, SEEK_END), failure), '\0');
    checked(pread(descriptors.back(), bytes.data(), bytes.size(), 0), failure);
    descriptors.pop_back();
    order = unpack<Order>(bytes);
    join_new_sandbox(order.words, descriptors);
    drop_privileges();
  } catch (const std::exception&) {
    send(STDIN_FILENO, "n", 1, MSG_NOSIGNAL);
    std::_Exit(1);
  }
  send(STDIN_FILENO, "y", 1, MSG_NOSIGNAL);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    dup2(descriptors[stream], stream);
  }
  Child::budget_megabytes = order.megabytes;
  try {
    serve_calls(interpreter, [&] { confine(order.folder); });
  } catch (const std::exception&) {
    std::_Exit(1);
  }
}

}  // namespace

ForkServer::ForkServer(const SandboxView& view, const Words& command) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), failure);
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  // The kernel then gives each sender's number as this process knows it.
  const int on = 1;
  checked(setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on), failure);
  // If it cannot start, nor can the sandboxes that take its place, and they say why.
  const Descriptor discard = file_in_memory("");
  Words words = outer_sandbox_words(view);
  words.insert(words.end(), command.begin(), command.end());
  spawn_with_only(words, view.environment(), {ends[1], discard.number(), discard.number()});
}

std::optional<pid_t> ForkServer::start(const SandboxView& view, const Child::Streams& streams) {
  const Descriptor order =
      file_in_memory(pack(Order{sandbox_words(view), view.folder, Child::budget_megabytes}));
  std::vector<int> descriptors = view.descriptors(streams);
  descriptors.push_back(order.number());
  if (socket_.number() < 0 || descriptors.size() > most_descriptors) return std::nullopt;

  Packet request;
  const std::size_t bytes = descriptors.size() * sizeof(int);
  request.header.msg_controllen = CMSG_SPACE(bytes);
  cmsghdr* const rights = CMSG_FIRSTHDR(&request.header);
  rights->cmsg_len = CMSG_LEN(bytes);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), descriptors.data(), bytes);

  Packet answer;
  const bool sent = sendmsg(socket_.number(), &request.header, MSG_NOSIGNAL) == 1;
  const cmsghdr* const credentials = sent ? answer.receive(socket_.number()) : nullptr;
  if (credentials == nullptr) socket_ = Descriptor();
  if (credentials == nullptr || answer.byte != 'y') {
    for (const SandboxView::File& file : view.files) lseek(file.contents.number(), 0, SEEK_SET);
    return std::nullopt;
  }
  ucred sender{};
  std::memcpy(&sender, CMSG_DATA(credentials), sizeof sender);
  return sender.pid;
}

void serve_forks(const Interpreter& interpreter) {
  while (true) {
    Packet request;
    const cmsghdr* const rights = request.receive(STDIN_FILENO);
    if (rights == nullptr) std::_Exit(0);
    std::vector<int> descriptors((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(rights), descriptors.size() * sizeof(int));
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    const pid_t child = fork();
    if (child == 0) become_sandbox(descriptors, interpreter);
    if (child < 0) send(STDIN_FILENO, "n", 1, MSG_NOSIGNAL);
    for (const int number : descriptors) close(number);
  }
}

}  // namespace tourney::host::sandbox
