#include "output/manifest.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "model/error.hpp"
#include "output/game_table.hpp"
#include "output/output_file.hpp"
#include "output/slow_players.hpp"
#include "output/wording.hpp"
#include "plugin/plugins.hpp"
#include "run/entries/entries.hpp"
#include "run/identity.hpp"
#include "version.hpp"

namespace tourney::host {
namespace {

using Json = nlohmann::ordered_json;

Json count(Count rounds) {
  if (rounds > std::numeric_limits<std::uint64_t>::max()) return static_cast<double>(rounds);
  return static_cast<std::uint64_t>(rounds);
}

Json plugins(const Spec& spec) {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> strategies;
  for (const auto& strategy : strategies_in(spec)) {
    strategies[{strategy->plugin.string(), strategy->plugin_hash}].insert(strategy->id);
  }
  Json list = Json::array();
  for (const auto& [plugin, ids] : strategies) {
    list.push_back({{"file", plugin.first}, {"hash", plugin.second}, {"strategies", ids}});
  }
  return list;
}

Json games(const Spec& spec) {
  constexpr std::size_t most = 200;
  Json list = Json::array();
  for (const auto& [values, game] : games_of(spec)) {
    if (list.size() == most) break;
    const GameTable table(*game);
    list.push_back({{"when", std::map<std::string, std::string>(values.begin(), values.end())},
                    {"titles", table.titles},
                    {"rows", table.rows},
                    {"caption", table.caption}});
  }
  return list;
}

/// The entrants that learn. A family's name stands for its members.
Json learners(const Spec& spec) {
  std::set<std::string> names;
  const std::vector<Entrant>* listed = nullptr;
  for (const Tournament& tournament : spec.tournaments) {
    if (std::exchange(listed, tournament.entrants.get()) == tournament.entrants.get()) continue;
    for (const Entrant& entrant : *listed) {
      const std::vector<std::string>& tags = entrant.strategy->tags;
      const auto learns = [](const std::string& tag) {
        return tag == "learners" || tag == "rivals";
      };
      if (std::none_of(tags.begin(), tags.end(), learns)) continue;
      names.insert(entrant.family.empty() ? entrant.name : entrant.family);
    }
  }
  return names;
}

Json game_files(const Spec& spec) {
  Json list = Json::array();
  for (const auto& [file, bytes] : spec.inputs.game_files) {
    list.push_back({{"file", file}, {"hash", hash_of(bytes)}});
  }
  return list;
}

Json policy_files(const Spec& spec) {
  Json list = Json::array();
  for (const auto& [run, index] : spec.inputs.policy_files) {
    list.push_back({{"run", run}, {"hash", fmt::format("{:016x}", index.checksum)}});
  }
  return list;
}

Json disqualified(const Spec& spec, const Results& results) {
  Json list = Json::array();
  for (const Disqualification& fault : disqualifications(spec, results)) {
    list.push_back({{"entrant", fault.entrant},
                    {"opponent", fault.opponent},
                    {"repetition", fault.repetition},
                    {"round", fault.round},
                    {"cause", fault.cause},
                    {"replay", fault.replay}});
  }
  return list;
}

Json slow_players(const Results& results) {
  Json players = Json::object();
  for (const auto& [entrant, counts] : results.slow) {
    players[entrant] = {
        {"moves", counts.moves}, {"missed", counts.missed}, {"calls", counts.calls}};
  }
  return players;
}

Json tables_in(const std::filesystem::path& folder, const TableSchemas& tables) {
  Json files = Json::array();
  for (const TableSchema* table : tables) {
    if (exists(folder / table->file)) files.push_back(table->file);
  }
  return files;
}

}  // namespace

bool Provenance::exact() const {
  return command == "analyse" &&
         (results == nullptr || std::all_of(results->tallies.begin(), results->tallies.end(),
                                            [](const Tallies& t) { return t.empty(); }));
}

std::string Provenance::heading(const Spec& spec) const {
  return conditions(spec, exact(), command != "evolve");
}

void write_manifest(const std::filesystem::path& folder, const Spec& spec,
                    const Provenance& provenance, const TableSchemas& tables) {
  const Results nothing;
  const Results& results = provenance.results != nullptr ? *provenance.results : nothing;
  Json details = Json::object();
  for (const auto& [key, sentences] : provenance.details) details[key] = sentences;
  const Json manifest = {
      {"format_version", format_version},
      {"complete", provenance.complete},
      {"command", provenance.command},
      {"name", spec.name},
      {"question", spec.question},
      {"conditions", provenance.heading(spec)},
      {"ranking_rules", ranking_rules(spec)},
      {"exploring_warning", exploring_warning(spec)},
      {"versions", {{"tourney", version}, {"abi", TOURNEY_ABI_VERSION}, {"compiler", __VERSION__}}},
      {"plugins", plugins(spec)},
      {"game_files", game_files(spec)},
      {"policy_files", policy_files(spec)},
      {"timings", {{"play_seconds", results.seconds}, {"analysis_seconds", provenance.seconds}}},
      {"jobs", results.jobs},
      {"rounds_played", count(results.rounds_played)},
      {"rounds_simulated", count(results.rounds_simulated)},
      {"rounds_reused", count(results.rounds_reused)},
      {"disqualified", disqualified(spec, results)},
      {"irreproducible", results.irreproducible},
      {"slow_players", slow_players(results)},
      {"slow_warnings", missed_move_warnings(results)},
      {"learners", learners(spec)},
      {"sweep_keys", spec.sweep_keys},
      {"tables", tables_in(folder, tables)},
      {"details", details},
      {"games", games(spec)},
      {"spec", Json::parse(spec.resolved)},
  };
  OutputFile file(folder / manifest_file);
  file.write(manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  file.commit();
}

SavedManifest read_manifest(const std::filesystem::path& folder, const TableSchemas& known) {
  const std::filesystem::path file = folder / manifest_file;
  const auto refuse = [&](const std::string& cause) {
    return SpecError(fmt::format("{}: {}", file.string(), cause));
  };
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw refuse("cannot read it; give the folder that a command wrote its results to");
  std::ostringstream text;
  text << stream.rdbuf();
  SavedManifest saved{text.str(), {}, {}};
  std::vector<std::string> files;
  try {
    // The page needs nothing deep, and copying a deep value would overflow the stack.
    const Json manifest = Json::parse(
        saved.text, [](int depth, Json::parse_event_t, const Json&) { return depth <= 2; });
    if (manifest.at("format_version") != format_version) {
      throw refuse(
          fmt::format("its format is {}, and this tourney reads format {}; use the version of "
                      "tourney that wrote it",
                      manifest.at("format_version").dump(), format_version));
    }
    if (!manifest.at("complete").get<bool>()) {
      throw refuse("these results are unfinished; repeat the command that began them");
    }
    manifest.at("sweep_keys").get_to(saved.sweep_keys);
    manifest.at("tables").get_to(files);
  } catch (const Json::exception& error) {
    throw refuse(fmt::format("it is damaged ({})", error.what()));
  }
  for (const std::string& name : files) {
    const auto table = std::find_if(known.begin(), known.end(),
                                    [&](const TableSchema* one) { return one->file == name; });
    if (table == known.end() || std::count(files.begin(), files.end(), name) > 1) {
      throw refuse(fmt::format("'{}' is not a result table, or is listed twice", name));
    }
    saved.tables.push_back(*table);
  }
  return saved;
}

}  // namespace tourney::host
