#include "mpi/mailbox.hpp"

#include <utility>

namespace tourney::host::mpi {

Mailbox::Mailbox() {
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

bool Mailbox::complete(Transfer& transfer) {
  int done = 0;
  MPI_Test(&transfer.request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

void Mailbox::send(int rank, std::string bytes) {
  Transfer& transfer = outgoing_.emplace_back(Transfer{{rank, std::move(bytes)}});
  MPI_Isend(transfer.letter.bytes.data(), static_cast<int>(transfer.letter.bytes.size()), MPI_BYTE,
            rank, 0, MPI_COMM_WORLD, &transfer.request);
}

std::vector<Letter> Mailbox::receive() {
  outgoing_.remove_if(complete);
  // A rank has a bounded number of assignments to answer, so this ends.
  while (true) {
    int found = 0;
    MPI_Message message{};
    MPI_Status status{};
    MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &message, &status);
    if (found == 0) break;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Transfer& transfer =
        incoming_.emplace_back(Transfer{{status.MPI_SOURCE, std::string(size, 0)}});
    MPI_Imrecv(transfer.letter.bytes.data(), size, MPI_BYTE, &message, &transfer.request);
  }
  std::vector<Letter> letters;
  incoming_.remove_if([&](Transfer& transfer) {
    if (!complete(transfer)) return false;
    letters.push_back(std::move(transfer.letter));
    return true;
  });
  return letters;
}

void Mailbox::close() {
  for (Transfer& transfer : outgoing_) MPI_Wait(&transfer.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void abort_if_open(int status) {
  int opened = 0;
  int closed = 0;
  MPI_Initialized(&opened);
  MPI_Finalized(&closed);
  if (opened != 0 && closed == 0) MPI_Abort(MPI_COMM_WORLD, status);
}

}  // namespace tourney::host::mpi
