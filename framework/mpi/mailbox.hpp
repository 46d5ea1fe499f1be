#pragma once

#include <mpi.h>

#include <list>
#include <string>
#include <vector>

namespace tourney::host::mpi {

struct Letter {
  /// The sender's, on arrival.
  int rank = 0;
  std::string bytes;
};

/// MPI, from MPI_Init on. Nothing waits, since a rank that waits in MPI burns a core.
class Mailbox {
 public:
  Mailbox();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }

  void send(int rank, std::string bytes);
  /// What has arrived, in any order.
  std::vector<Letter> receive();
  /// Delivers what was sent, and ends MPI. Every rank must call it.
  void close();

 private:
  struct Transfer {
    Letter letter;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  static bool complete(Transfer& transfer);

  int rank_ = 0;
  int ranks_ = 1;
  std::list<Transfer> outgoing_;
  std::list<Transfer> incoming_;
};

/// Ends every rank with that status, if a mailbox was opened and not closed.
void abort_if_open(int status);

}  // namespace tourney::host::mpi
