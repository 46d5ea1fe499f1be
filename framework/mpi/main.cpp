#include <fmt/format.h>

#include <ctime>

#include "cli/flags.hpp"
#include "cli/tournament.hpp"
#include "model/error.hpp"
#include "mpi/cluster.hpp"
#include "mpi/shared_search.hpp"
#include "os/standard_streams.hpp"

namespace tourney::host::mpi {
namespace {

cli::Status coordinate(Mailbox& mailbox, const RunContext& context,
                       const cli::Arguments& arguments) {
  Cluster cluster(mailbox, context);
  OutputFolder folder = cli::open_output(arguments, context.spec);
  const std::clock_t start = std::clock();
  const Results results =
      cli::play_into(folder, context.session, arguments, {.executor = &cluster});
  if (!arguments.has("quiet")) {
    print_diagnostic(
        fmt::format("rank 0 took {:.3f} CPU-seconds to hand {} units of work to {} ranks",
                    static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, cluster.ranges(),
                    mailbox.ranks()));
  }
  cluster.dismiss();
  return cli::publish_standings(folder, context.spec, results, arguments, &context.session);
}

/// It outlives an exception, since MPI may still be using its buffers.
Mailbox& join_job() {
  static Mailbox mailbox;
  return mailbox;
}

/// Call it before MPI_Init, since some network libraries take badly to a process being started
/// after that.
Session open_on_this_rank(const cli::Arguments& arguments, Searches searches) try {
  return cli::open_session(arguments, 1, searches);
} catch (const SpecError& error) {
  if (join_job().rank() == 0) throw;
  report_open_error(join_job(), error.what());
}

template <bool society>
cli::Status run_on_ranks(const cli::Arguments& arguments) {
  Session session = open_on_this_rank(arguments, Searches::refused);
  Mailbox& mailbox = join_job();
  const RunContext context{session, session.spec(), !arguments.has("no-skip")};
  if (society && mailbox.rank() == 0) cli::require_society(session.spec(), true);
  if (mailbox.rank() == 0) return coordinate(mailbox, context, arguments);
  follow(mailbox, context);
  return cli::done;
}

cli::Status train_on_ranks(const cli::Arguments& arguments) {
  Session session = open_on_this_rank(arguments, Searches::allowed);
  Mailbox& mailbox = join_job();
  if (mailbox.rank() == 0) return lead_search(mailbox, session, arguments);
  follow_search(mailbox, session, arguments);
  return cli::done;
}

std::vector<cli::Flag> flags() {
  std::vector<cli::Flag> all = cli::tournament_flags();
  for (cli::Flag& flag : all) {
    if (flag.name == "jobs") flag.help = "Workers for each rank (default: 1).";
  }
  return all;
}

const bool offered = cli::offer({.name = "run",
                                 .order = 1,
                                 .words = "SPEC",
                                 .summary = "Play a tournament on the ranks of an MPI job.",
                                 .flags = flags(),
                                 .examples = {"mpirun -n 64 tourney-mpi run spec.yaml",
                                              "srun tourney-mpi run spec.yaml --out results"},
                                 .run = run_on_ranks<false>});
const bool offered_society =
    cli::offer({.name = "society",
                .order = 3,
                .words = "SPEC",
                .summary = "Play a spec's independent societies on the ranks of an MPI job.",
                .flags = flags(),
                .examples = {"mpirun -n 64 tourney-mpi society spec.yaml"},
                .run = run_on_ranks<true>});
const bool offered_train =
    cli::offer({.name = "train",
                .order = 2,
                .words = "SPEC",
                .summary = "Search for an entrant's best parameters on the ranks of an MPI job.",
                .flags = flags(),
                .examples = {"mpirun -n 64 tourney-mpi train spec.yaml"},
                .run = train_on_ranks});

}  // namespace
}  // namespace tourney::host::mpi

int main(int argc, char** argv) {
  const int status = tourney::host::cli::dispatch({argv + 1, argv + argc});
  tourney::host::mpi::abort_if_open(status);
  return status;
}
