#include "cli/flags.hpp"
#include "cli/tournament.hpp"
#include "cli/training.hpp"
#include "train/pupil.hpp"

namespace tourney::host::cli {
namespace {

Status train_here(const Arguments& arguments) {
  Session session = open_session(arguments, 0, Searches::allowed);
  const train::Space space = train::space_of(session);
  train::FieldObjective objective = objective_of(session, arguments);
  return train_into(session, arguments, space, objective,
                    std::bind_front(&train::FieldObjective::measure, &objective));
}

const bool offered =
    offer({.name = "train",
           .order = 55,
           .words = "SPEC",
           .summary = "Search for the best parameters of one entrant.",
           .flags = tournament_flags(),
           .examples = {"tourney train tournaments/train/classics.yaml",
                        "tourney train spec.yaml --set noise=0.05 --set train.seconds=60"},
           .run = train_here});

}  // namespace
}  // namespace tourney::host::cli
