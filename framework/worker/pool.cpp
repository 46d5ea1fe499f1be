#include "worker/pool.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>

#include "model/error.hpp"
#include "os/cpus.hpp"
#include "worker/process.hpp"
#include "worker/wire.hpp"
#include "worker/worker.hpp"

namespace tourney::host {
namespace {

constexpr double inspection_seconds = 0.1;

}  // namespace

Pool::Pool(const Plugins& plugins, unsigned jobs)
    : plugins_(plugins), workers_(jobs > 0 ? jobs : granted_cpus()) {}

Pool::~Pool() = default;

void Pool::set_budget(const Budget& budget, double host_seconds) {
  budget_ = budget;
  host_seconds_ = host_seconds;
}

void Pool::warm_up() {
  for (std::size_t i = 0; i < std::min<std::size_t>(workers_.size(), 4); ++i) {
    if (!workers_[i].process)
      workers_[i].process = std::make_unique<WorkerProcess>(plugins_, i, jobs());
  }
}

std::optional<TaskFailure> Pool::perform(Job job) {
  std::optional<TaskFailure> outcome;
  job.done = [&](const std::optional<TaskFailure>& failure) { outcome = failure; };
  perform_all(1, [&](std::size_t) { return std::move(job); });
  return outcome;
}

void Pool::perform_all(std::size_t count, const std::function<Job(std::size_t)>& make) try {
  for (std::size_t made = 0; made < count || unfinished() > 0; wait(inspection_seconds)) {
    while (made < count && unfinished() <= jobs()) submit(make(made++));
  }
} catch (...) {
  abandon();
  throw;
}

void Pool::submit(Job job) { queue_.push_back(std::move(job)); }

std::size_t Pool::unfinished() const {
  std::size_t count = queue_.size();
  for (const Worker& worker : workers_) count += worker.jobs.size();
  return count;
}

void Pool::abandon() {
  queue_.clear();
  for (Worker& worker : workers_) {
    if (!worker.jobs.empty()) worker.process.reset();
    worker.jobs.clear();
  }
}

Pool::Worker* Pool::worker_for(const Job& job) {
  const auto load = [](const Worker& w) { return std::pair(w.jobs.size(), w.process == nullptr); };
  Worker& least =
      *std::min_element(workers_.begin(), workers_.end(),
                        [&](const Worker& a, const Worker& b) { return load(a) < load(b); });
  return least.jobs.size() <= (job.place == Job::Place::behind ? 1U : 0U) ? &least : nullptr;
}

void Pool::dispatch() {
  while (!queue_.empty()) {
    Worker* worker = worker_for(queue_.front());
    if (worker == nullptr) return;
    const Job& job = worker->jobs.emplace_back(std::move(queue_.front()));
    queue_.pop_front();
    if (job.place == Job::Place::fresh) worker->process.reset();
    if (!worker->process)
      worker->process = std::make_unique<WorkerProcess>(plugins_, worker - workers_.data(), jobs());
    worker->process->channel().post(Message::Kind::request,
                                    pack(Request{job.task, budget_.megabytes, job.request,
                                                 budget_.slow ? *budget_.slow : SlowSettings{},
                                                 budget_.match_seconds, budget_.seconds}));
  }
}

void Pool::wait(double seconds) {
  dispatch();
  // For each worker its socket, and then its output.
  std::vector<pollfd> streams(2 * workers_.size(), {-1, POLLIN, 0});
  for (std::size_t i = 0; i < workers_.size(); ++i) {
    if (!workers_[i].process) continue;
    const Channel& channel = workers_[i].process->channel();
    streams[2 * i].fd = channel.descriptor();
    streams[2 * i].events = channel.flushed() ? POLLIN : POLLIN | POLLOUT;
    streams[2 * i + 1].fd = workers_[i].process->output().read_end();
  }
  const timespec timeout{0, static_cast<long>(std::min(seconds, inspection_seconds) * 1e9)};
  ppoll(streams.data(), streams.size(), &timeout, nullptr);
  for (std::size_t i = 0; i < workers_.size(); ++i) {
    if (streams[2 * i + 1].revents != 0) workers_[i].process->output().pass_on();
    if (streams[2 * i].revents != 0) read_messages(workers_[i]);
  }
  if (since_inspection_.seconds() >= inspection_seconds) inspect();
  dispatch();
}

void Pool::read_messages(Worker& worker) {
  Channel& channel = worker.process->channel();
  channel.flush();
  if (!channel.receive()) return fail_worker(worker, worker.process->reap());
  while (const auto message = channel.next()) {
    using Kind = Message::Kind;
    if (worker.jobs.empty() || message->kind < Kind::reply || message->kind > Kind::error) {
      return fail_worker(worker, worker.process->reap());
    }
    if (message->kind == Kind::failure)
      return fail_worker(worker, unpack<TaskFailure>(message->body));
    if (message->kind == Kind::reply) {
      worker.jobs.front().reply(message->body);
      continue;
    }
    worker.process->output().flush();
    const Job job = std::move(worker.jobs.front());
    worker.jobs.pop_front();
    if (message->kind == Kind::error) throw SpecError(std::string(message->body));
    if (job.done) job.done(std::nullopt);
  }
}

void Pool::fail_worker(Worker& worker, TaskFailure failure) {
  worker.process.reset();
  if (worker.jobs.empty()) return;
  const Job job = std::move(worker.jobs.front());
  std::move(worker.jobs.begin() + 1, worker.jobs.end(), std::front_inserter(queue_));
  worker.jobs.clear();
  if (failure.kind == TaskFailure::Kind::memory) {
    failure.cause =
        fmt::format("needed more than {} MB of memory (budget.megabytes){}{}", budget_.megabytes,
                    failure.cause.empty() ? "" : ": ", failure.cause);
  }
  if (job.done) job.done(failure);
}

void Pool::inspect() {
  // A long gap means that everything was suspended, which is no plugin's doing.
  const double elapsed = std::min(since_inspection_.lap(), 2 * inspection_seconds);
  for (Worker& worker : workers_) {
    if (worker.jobs.empty()) continue;
    if (auto failure = worker.process->inspect(budget_, host_seconds_, elapsed)) {
      fail_worker(worker, std::move(*failure));
    }
  }
}

}  // namespace tourney::host
