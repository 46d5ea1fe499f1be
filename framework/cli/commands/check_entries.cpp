#include "cli/commands/check_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "cli/shipped_specs.hpp"
#include "model/contest/entry.hpp"
#include "model/contest/fault_text.hpp"
#include "model/error.hpp"
#include "model/text/printable.hpp"
#include "output/wording.hpp"
#include "run/entries/entries.hpp"
#include "run/entries/entry_trials.hpp"
#include "run/session.hpp"
#include "spec/players/file_patterns.hpp"
#include "spec/yaml/node.hpp"

namespace tourney::host::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t longest_match = 10'000;

/// Those that the contest enters from there, so that its helpers and examples are left out. If it
/// enters none, as on a student's machine, they are the folder's .py and .so files.
std::set<std::string> files_to_check(const std::string& typed, const Document& contest) {
  const std::vector<std::string> present = files_matching(typed, fs::current_path());
  std::set<std::string> files;
  try {
    const std::string folder = fs::canonical(typed).string() + '/';
    for (const auto& [pattern, matched] : contest.entry_files().matches) {
      std::copy_if(matched.begin(), matched.end(), std::inserter(files, files.end()),
                   [&](const std::string& file) { return file.starts_with(folder); });
    }
  } catch (const std::runtime_error&) {
    files.clear();
  }
  if (files.empty()) files.insert(present.begin(), present.end());
  if (files.empty())
    throw SpecError(typed +
                    (fs::exists(typed) ? " holds no .py or .so file" : ": there is no such file"));
  return files;
}

/// The value of `players` that enters these files, with the data that the contest gives each. One
/// bundled player keeps the spec valid if none of them loads.
NodePtr players_of(const std::set<std::string>& files, const Document& contest,
                   const SpecLocation& at) {
  std::multimap<fs::path, fs::path> data;
  try {
    data = contest.plugin_data();
  } catch (const SpecError&) {
    data.clear();  // A student's machine lacks the contest's files.
  }
  std::vector<NodePtr> items{
      long_form(Node::scalar("random", at), "strategy")->with("name", Node::scalar(" random", at))};
  std::map<std::vector<std::string>, std::vector<NodePtr>> files_by_data;
  for (const std::string& file : files) {
    std::vector<std::string> own;
    for (auto [item, end] = data.equal_range(file); item != end; ++item)
      own.push_back(item->second);
    files_by_data[own].push_back(Node::scalar(file, at));
  }
  for (const auto& [own, list] : files_by_data) {
    std::vector<NodePtr> paths;
    paths.reserve(own.size());
    for (const std::string& path : own) paths.push_back(Node::scalar(path, at));
    items.push_back(long_form(Node::list(list, at), "files")->with("data", Node::list(paths, at)));
  }
  return Node::list(std::move(items), at);
}

/// The top level of a spec, or its sweep, without the keys that may name players besides these
/// files.
NodePtr without_other_players(NodePtr map, const std::set<std::string>& files) {
  const std::set<std::string> naming{"players", "pairings", "evolve", "society", "train"};
  for (const NodePtr& key : std::vector(map->keys)) {
    const auto is_set = [&](const fs::path& file) {
      return key->text.starts_with("players." + file.stem().string() + '.');
    };
    if (naming.contains(key->text.substr(0, key->text.find('.'))) &&
        std::none_of(files.begin(), files.end(), is_set)) {
      map = map->with(key->text, nullptr);
    }
  }
  return map;
}

/// The contest's rules, with these files as its players and no pairings.
NodePtr trial_spec(const std::set<std::string>& files, const Document& contest) {
  NodePtr spec = without_other_players(contest.with_overrides(), files);
  if (const NodePtr sweep = spec->find("sweep")) {
    spec = spec->with("sweep", without_other_players(sweep, files));
  }
  return spec->with("players", players_of(files, contest, spec->location))
      ->with("pairings", Node::list({}, spec->location));
}

struct Verdict {
  /// As a Disqualification's cause, or empty.
  std::string fault;
  std::string where{};
};

/// By file.
std::map<std::string, Verdict> verdicts_of(Session& session) {
  const Spec& spec = session.spec();
  std::map<std::string, Verdict> verdicts;
  for (const auto& [name, file] : spec.inputs.entries.by_name) verdicts[file];
  for (const auto& [file, cause] : spec.inputs.entries.faults) verdicts[file] = {cause};
  for (const Tournament& tournament : spec.tournaments) {
    const std::vector<Entrant>& entrants = *tournament.entrants;
    std::vector<std::uint32_t> sound;
    for (std::uint32_t i = 0; i < entrants.size(); ++i) {
      if (is_entry(entrants[i]) && verdicts[entrants[i].strategy->plugin].fault.empty())
        sound.push_back(i);
    }
    const std::vector<EntryTrial> trials =
        try_entries(session.pool(), tournament, sound, longest_match);
    for (std::size_t i = 0; i < sound.size(); ++i) {
      verdicts[entrants[sound[i]].strategy->plugin] = {
          trials[i].fault, trials[i].where + spec.tournament_suffix(tournament.sweep_values)};
    }
  }
  return verdicts;
}

/// One file's author gets its whole traceback.
std::string line_of(const Verdict& verdict, const EntryLog& log, bool alone) {
  if (!verdict.fault.empty()) {
    return (verdict.where.empty() ? "" : verdict.where + ", ") +
           (alone ? verdict.fault : cause_in_brief(verdict.fault));
  }
  if (log.moves == 0) return "it loads; a slow player is given no test match";
  return time_a_move(log) + " a move" +
         (log.printed > 0 ? "; it printed " + counted(log.printed, "byte") : "");
}

}  // namespace

Status check_entries(const Arguments& arguments) {
  if (arguments.has("strategy")) throw SpecError("--strategy is for one plugin, without a spec");
  const bool has_spec = arguments.words.size() > 1;
  const fs::path file = has_spec ? find_spec(arguments.words[1]) : fs::path("check.yaml");
  const std::vector<std::string> settings = arguments.all("set");
  const Document contest =
      has_spec ? Document::load(file, settings) : Document::parse("budget: {seconds: 5}", file, {});
  const NodePtr trial = trial_spec(files_to_check(arguments.words[0], contest), contest);
  Session session(contest.rewritten(trial, settings), file, settings);

  const std::map<std::string, Verdict> verdicts = verdicts_of(session);
  EntryRecords records = EntryRecords::of(session.plugins());
  std::size_t width = 0;
  for (const auto& [path, verdict] : verdicts) width = std::max(width, short_path(path).size());
  std::size_t faults = 0;
  for (const auto& [path, verdict] : verdicts) {
    faults += verdict.fault.empty() ? 0 : 1;
    fmt::print("{:<4}  {:<{}}  {}\n", verdict.fault.empty() ? "ok" : "FAIL",
               printable(short_path(path)), std::min<std::size_t>(width, 40),
               printable_lines(line_of(verdict, records.logs[path], verdicts.size() == 1)));
  }
  fmt::print("\n{} passed, {} failed.\n", verdicts.size() - faults, faults);
  return faults > 0 ? failed : done;
}

}  // namespace tourney::host::cli
