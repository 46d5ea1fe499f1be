#include "worker/worker.hpp"

#include "cli/command.hpp"

namespace tourney::cli {
namespace {

const bool offered = offer({.name = "worker",
                            .words = "",
                            .summary = "Run plugins for the tourney that started it.",
                            .flags = {},
                            .examples = {},
                            .run = [](const Arguments&) -> Status { run::serve(); }});

}  // namespace
}  // namespace tourney::cli
