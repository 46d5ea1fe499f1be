#include "worker/plugin_children.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdio>

namespace tourney::host {
namespace {

pid_t worker = 0;
TaskMarker* shared_marker = nullptr;
int worker_socket = -1;
/// What a child inherits about the fork that made it.
bool forked_in_batch = false;
thread_local bool forked_by_main_thread = false;

void take_default_action(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// `exec` would pass SIG_IGN on, but resets a handler.
void on_job_signal(int signal) {
  if (getpid() != worker) take_default_action(signal);
}

/// The referee writes to the marker as each call returns, so a child's fault there means that it
/// has left the plugin. Noticing it in this way costs the calls nothing.
void on_fault_in_child(int signal, siginfo_t* fault, void* /*context*/) {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(fault->si_addr) -
                                reinterpret_cast<std::uintptr_t>(shared_marker);
  if (offset < sizeof(TaskMarker)) _exit(0);
  take_default_action(signal);
}

void before_fork() {
  // The child would print the buffered text again.
  std::fflush(stdout);
  forked_by_main_thread = syscall(SYS_gettid) == worker;
  if (getpid() == worker) {
    forked_in_batch = shared_marker->seat != TaskMarker::host && shared_marker->lanes > 1;
  } else if (forked_in_batch) {
    mprotect(shared_marker, sizeof(TaskMarker), PROT_READ | PROT_WRITE);
    shared_marker->forked_twice = true;
    kill(-worker, SIGKILL);
    _exit(0);
  }
}

void after_fork_in_child() {
  if (worker_socket < 0) return;
  close(worker_socket);
  worker_socket = -1;
  mprotect(shared_marker, sizeof(TaskMarker), PROT_NONE);
  struct sigaction action {};
  action.sa_sigaction = on_fault_in_child;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  // This signal comes when the forking thread ends, which another thread may do at any time.
  if (forked_by_main_thread) prctl(PR_SET_PDEATHSIG, SIGKILL);
}

}  // namespace

void disregard_job_signals() {
  worker = getpid();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    std::signal(signal, on_job_signal);
  }
}

void contain_forks(TaskMarker& marker, int socket) {
  worker = getpid();
  shared_marker = &marker;
  worker_socket = socket;
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  pthread_atfork(before_fork, nullptr, after_fork_in_child);
}

}  // namespace tourney::host
