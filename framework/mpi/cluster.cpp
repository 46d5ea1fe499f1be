#include "mpi/cluster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "model/error.hpp"
#include "worker/wire.hpp"

namespace tourney::mpi {
namespace {

/// MPI offers nothing to sleep on, so a rank looks for letters this often.
constexpr double poll_seconds = 0.001;

void nap() { std::this_thread::sleep_for(std::chrono::duration<double>(poll_seconds)); }

}  // namespace

Cluster::Cluster(Mailbox& mailbox, const run::Venue& venue)
    : mailbox_(mailbox), own_(venue), ranks_(mailbox.ranks()), size_(own_.size()) {
  ranks_[0].workers = own_.size();
  const auto identity = run::Identity::of(venue.spec);
  for (int heard = 1; heard < mailbox.ranks(); nap()) {
    for (const Letter& letter : mailbox.receive()) {
      admit(letter, identity);
      ++heard;
    }
  }
}

void Cluster::admit(const Letter& letter, const run::Identity& identity) {
  const auto greeting = run::unpack<Greeting>(letter.bytes);
  if (!greeting.error.empty()) {
    throw spec::Error(fmt::format("on rank {}: {}", letter.rank, greeting.error));
  }
  if (const auto difference = greeting.identity.difference_from(identity); !difference.empty()) {
    throw spec::Error(fmt::format("rank {} holds {} from rank 0; give every node the same files",
                                  letter.rank, difference));
  }
  ranks_[letter.rank].workers = greeting.workers;
  size_ += greeting.workers;
}

void Cluster::give(const run::Assignment& assignment) {
  // From the back, since rank 0 has the journal to write as well.
  const auto least = std::min_element(ranks_.rbegin(), ranks_.rend(), [](Rank a, Rank b) {
    return a.assignments * b.workers < b.assignments * a.workers;
  });
  ++least->assignments;
  ++units_;
  const auto rank = static_cast<int>(ranks_.rend() - least - 1);
  if (rank == 0) return own_.give(assignment);
  mailbox_.send(rank, run::pack(assignment));
}

std::vector<run::Outcome> Cluster::collect(double seconds) {
  const std::vector<Letter> letters = mailbox_.receive();
  auto outcomes = own_.collect(letters.empty() ? std::min(seconds, poll_seconds) : 0);
  ranks_[0].assignments -= outcomes.size();
  for (const Letter& letter : letters) {
    outcomes.push_back(run::unpack<run::Outcome>(letter.bytes));
    --ranks_[letter.rank].assignments;
  }
  return outcomes;
}

void Cluster::dismiss() {
  for (int rank = 1; rank < mailbox_.ranks(); ++rank) mailbox_.send(rank, {});
  mailbox_.close();
}

void follow(Mailbox& mailbox, const run::Venue& venue) {
  run::LocalCrew crew(venue);
  mailbox.send(0, run::pack(Greeting{{}, run::Identity::of(venue.spec), crew.size()}));
  while (true) {
    for (const Letter& letter : mailbox.receive()) {
      if (letter.bytes.empty()) return mailbox.close();
      crew.give(run::unpack<run::Assignment>(letter.bytes));
    }
    for (const run::Outcome& outcome : crew.collect(poll_seconds)) {
      mailbox.send(0, run::pack(outcome));
    }
  }
}

void excuse(Mailbox& mailbox, const std::string& error) {
  mailbox.send(0, run::pack(Greeting{error, {}, 0}));
  for (;; nap()) mailbox.receive();
}

}  // namespace tourney::mpi
