#include <fmt/format.h>

#include "cli/flags.hpp"
#include "cli/publish.hpp"
#include "cli/tournament.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"

namespace tourney::host::cli {
namespace {

constexpr std::uint32_t most_shards = 1'000'000;

Shard read_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw SpecError(fmt::format("--shard takes I/N, such as 0/8, and not '{}'", text));
  }
  const std::uint32_t count =
      parse_whole("N in --shard I/N", text.substr(slash + 1), 1, most_shards);
  const std::uint32_t index = parse_whole("I in --shard I/N", text.substr(0, slash), 0, count - 1);
  return {index, count};
}

Status run_shard(Session& session, const Arguments& arguments, Shard shard) {
  std::filesystem::path path = out_path(arguments, session.spec());
  if (!arguments.has("out")) path /= fmt::format("shard-{}-of-{}", shard.index, shard.count);
  announce_faulty_files(session.spec());
  OutputFolder folder = open_output(path);
  const Results results = play_into(folder, session, arguments, {.shard = shard});
  if (!arguments.has("quiet")) {
    fmt::print("Shard {}/{} is finished, in {}. `tourney merge` joins the shards.\n", shard.index,
               shard.count, path.string());
  }
  return status_of(session.spec(), results);
}

template <bool society>
Status run_tournament(const Arguments& arguments) {
  const auto flag = arguments.value("shard");
  const std::optional<Shard> shard = flag ? std::optional(read_shard(*flag)) : std::nullopt;
  Session session = open_session(arguments);
  if (society) require_society(session.spec(), true);
  if (shard) return run_shard(session, arguments, *shard);
  OutputFolder folder = open_output(arguments, session.spec());
  return publish_standings(folder, session.spec(), play_into(folder, session, arguments), arguments,
                           &session);
}

std::vector<Flag> flags() {
  std::vector<Flag> all = tournament_flags();
  all.push_back({"shard", "I/N", "Play part I of N, counted from 0, for `tourney merge`."});
  return all;
}

const bool offered =
    offer({.name = "run",
           .order = 10,
           .words = "SPEC",
           .summary = "Play a tournament, print its leaderboards and write its result files.",
           .flags = flags(),
           .examples = {"tourney run tournaments/cjal-vs-classics.yaml",
                        "tourney run spec.yaml --set noise=0.05 --set rounds=1000 --out noisy",
                        "tourney run spec.yaml --shard 0/8 --out shards/0"},
           .run = run_tournament<false>}) &&
    offer({.name = "society",
           .order = 52,
           .words = "SPEC",
           .summary =
               "Simulate a population of agents that meet on a network and keep what they learn.",
           .flags = flags(),
           .examples = {"tourney society tournaments/society.yaml",
                        "tourney society spec.yaml --set society.graph=lattice"},
           .run = run_tournament<true>});

}  // namespace
}  // namespace tourney::host::cli
