#include "worker/worker.hpp"

#include "cli/command.hpp"

namespace tourney::host::cli {
namespace {

const bool offered = offer({.name = "worker",
                            .summary = "Run plugins for the tourney that started it.",
                            .run = [](const Arguments&) -> Status { serve(); }});

}  // namespace
}  // namespace tourney::host::cli
