#include "run/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "model/contest/entry.hpp"
#include "model/contest/fault_text.hpp"
#include "model/contest/program.hpp"
#include "model/error.hpp"
#include "model/seats.hpp"
#include "run/entries/entries.hpp"
#include "run/learning_time.hpp"
#include "run/policy_trial.hpp"
#include "spec/players/needs.hpp"
#include "worker/discovery.hpp"
#include "worker/policy_file.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Sets entrants up without playing, until one refuses.
struct ValidateTask {
  static constexpr const char* name = "validate";
  struct Reply {
    std::uint32_t entry = 0;
    std::string refusal;
    /// The later entries that are other bundled strategies, and give the same refusal.
    std::vector<std::string> alike;
    void serialize(auto& archive) { archive(entry, refusal, alike); }
  };

  Rules rules;
  std::vector<TaskEntrant> entries;
  /// For each entry, a bit for each seat that it takes.
  std::vector<Seats> seats;

  void serialize(auto& archive) { archive(rules, entries, seats); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
      const std::optional<std::string> refusal = refusal_of(context, i);
      if (!refusal) continue;
      Reply reply{i, *refusal, {}};
      std::set<std::string> tried{entries[i].strategy};
      for (std::size_t later = i + 1; later < entries.size(); ++later) {
        const TaskEntrant& entry = entries[later];
        if (!is_bundled(entry.source) || !tried.insert(entry.strategy).second) continue;
        if (refusal_of(context, later) == refusal) reply.alike.push_back(entry.name);
      }
      return send(reply);
    }
  }

  [[nodiscard]] std::optional<std::string> refusal_of(WorkerContext& context,
                                                      std::size_t entry) const {
    Referee& referee = context.referee(rules);
    const LoadedEntrant loaded = context.load_entrant(entries[entry]);
    for (std::uint32_t left = seats[entry]; left != 0; left &= left - 1) {
      if (auto refusal = referee.refusal(loaded, std::countr_zero(left))) return refusal;
    }
    return std::nullopt;
  }
};
const bool offered = offer_task<ValidateTask>();

/// For each entrant, the seats to set it up in. The first stands for all in a symmetric game.
std::vector<Seats> seats_to_validate(const Tournament& tournament) {
  const bool any_seat = tournament.pairings.size() == 0 || tournament.rules.game.symmetric();
  auto seats =
      any_seat ? std::vector<Seats>(tournament.entrants->size(), 1) : seats_held(tournament);
  for (std::size_t i = 0; tournament.train && i < seats.size(); ++i) {
    if ((*tournament.entrants)[i].searched) seats[i] = 0;
  }
  return seats;
}

/// Some entrants of one tournament.
struct EntrantRange {
  const Spec* spec;
  const Tournament* tournament;
  std::size_t first;
  std::vector<Seats> seats;
};

/// A crash here is no fault of the spec, and disqualifies the entrant when it plays. Halving the
/// range finds a refusal that the crash would have hidden.
Job validation_job(Pool& pool, const EntrantRange& range) {
  const Entrant* entrants = &(*range.tournament->entrants)[range.first];
  ValidateTask task{range.tournament->rules, {}, range.seats};
  std::transform(entrants, entrants + range.seats.size(), std::back_inserter(task.entries),
                 TaskEntrant::of);
  const auto refuse = [entrants, whole = range.spec,
                       tournament = range.tournament](ValidateTask::Reply&& reply) {
    const Entrant& entrant = entrants[reply.entry];
    const std::string alike =
        reply.alike.empty()
            ? ""
            : fmt::format(
                  ". Nor can {}. To leave members of a tag or family out, list them under `except`",
                  fmt::join(reply.alike, ", "));
    throw SpecError(fmt::format("{}: {} cannot play: {}{}{}", entrant.origin, entrant.name,
                                reply.refusal, whole->tournament_suffix(tournament->sweep_values),
                                alike));
  };
  return job_of(task, refuse, [&pool, range](const std::optional<TaskFailure>& failure) {
    const auto& [whole, tournament, first, seats] = range;
    if (!failure || failure->kind == TaskFailure::Kind::hang || seats.size() == 1) return;
    const auto middle = seats.begin() + std::ssize(seats) / 2;
    pool.submit(validation_job(pool, {whole, tournament, first, {seats.begin(), middle}}));
    pool.submit(
        validation_job(pool, {whole, tournament, first + seats.size() / 2, {middle, seats.end()}}));
  });
}

void refuse_searches(const Spec& spec) {
  for (const Tournament& tournament : spec.tournaments) {
    if (!tournament.train) continue;
    const auto pupil =
        std::find_if(tournament.entrants->begin(), tournament.entrants->end(),
                     [](const Entrant& entrant) { return entrant.searched != nullptr; });
    throw SpecError(fmt::format(
        "{}: {} cannot play yet, since `search` leaves its parameters open. `tourney train` finds "
        "them, and writes a champion.yaml that any command takes",
        pupil->origin, pupil->name));
  }
}

/// Sets each entry up in a job of its own, so that its refusal or hang stops nothing else. Returns
/// the causes, by file.
std::map<std::string, std::string> entries_that_refuse(const Spec& spec, Pool& pool) {
  std::map<std::string, std::string> faults;
  for (const Tournament& tournament : spec.tournaments) {
    const std::vector<Entrant>& entrants = *tournament.entrants;
    const std::vector<Seats> seats = seats_to_validate(tournament);
    std::vector<std::size_t> entries;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const StrategyInfo& strategy = *entrants[i].strategy;
      if (!is_entry(entrants[i]) || faults.contains(strategy.plugin)) continue;
      if (const std::string need = unmet_needs(strategy.needs, tournament.rules); !need.empty()) {
        faults[strategy.plugin] = "it cannot play this game: it needs " + need;
      } else {
        entries.push_back(i);
      }
    }
    pool.perform_all(entries.size(), [&](std::size_t i) {
      const Entrant& entry = entrants[entries[i]];
      const auto note = [&faults, &entry](const std::string& cause) {
        faults[entry.strategy->plugin] = bounded_cause(cause);
      };
      return job_of(
          ValidateTask{tournament.rules, {TaskEntrant::of(entry)}, {seats[entries[i]]}},
          [note](ValidateTask::Reply&& reply) { note("it cannot play: " + reply.refusal); },
          [note](const std::optional<TaskFailure>& failure) {
            // Any other failure recurs in play at no cost, where it is blamed with care.
            if (failure && failure->kind == TaskFailure::Kind::hang)
              note("while being set up, it " + failure->cause);
          });
    });
  }
  return faults;
}

/// A disqualified file is no player, which may be why the spec cannot be read.
Spec resolve(const Document& document, const Catalogue& catalogue, const Inputs& inputs) try {
  return document.resolve(catalogue, inputs);
} catch (const SpecError& error) {
  if (inputs.entries.faults.empty()) throw;
  throw SpecError(error.what() + ("\n" + faulty_files_text(inputs.entries)));
}

void validate_entrants(const Spec& spec, Pool& pool) {
  constexpr std::size_t most = 4096;
  std::vector<EntrantRange> ranges;
  for (const Tournament& tournament : spec.tournaments) {
    std::vector<Seats> seats = seats_to_validate(tournament);
    for (std::size_t i = 0; is_contest(spec) && i < seats.size(); ++i) {
      if (is_entry((*tournament.entrants)[i])) seats[i] = 0;
    }
    for (std::size_t first = 0; first < seats.size(); first += most) {
      const auto* begin = &seats[first];
      ranges.push_back(
          {&spec, &tournament, first, {begin, begin + std::min(most, seats.size() - first)}});
    }
  }
  pool.perform_all(ranges.size(), [&](std::size_t i) { return validation_job(pool, ranges[i]); });
}

}  // namespace

Session::Session(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 unsigned jobs, Searches searches)
    : Session(Document::load(file, overrides), file, overrides, jobs, searches) {}

Session::Session(const Document& document, std::filesystem::path file,
                 std::vector<std::string> overrides, unsigned jobs, Searches searches)
    : Session(document, jobs) {
  read(document, std::move(file), std::move(overrides), searches);
}

Session::Session(const Document& document, unsigned jobs)
    : plugins_(document.plugin_files(), document.provided_ids()), pool_(plugins_, jobs) {
  pool_.set_budget(document.budget());
  for (const Program& program : document.programs()) plugins_.add_program(program);
  entries_ = document.entry_files();
  plugins_.add_entries(entries_);
  for (const auto& [plugin, data] : document.plugin_data()) plugins_.add_data(plugin, data);
  if (document.isolates()) plugins_.isolate({document.folder(), std::filesystem::current_path()});
  pool_.warm_up();
  catalogue_ = discover(plugins_, pool_, &entries_);
}

void Session::read(const Document& document, std::filesystem::path file,
                   std::vector<std::string> overrides, Searches searches) {
  const auto exposed = [](const Source& s) { return !s.bundled && !s.provided && !s.isolated; };
  if (document.isolates() &&
      std::any_of(plugins_.sources().begin(), plugins_.sources().end(), exposed)) {
    throw SpecError("`isolate: true` cannot use workers that were started without it");
  }
  file_ = std::move(file);
  text_ = document.text();
  overrides_ = std::move(overrides);
  Inputs inputs;
  inputs.read_policies = read_policy_index;
  for (const Source& source : plugins_.sources()) {
    if (is_bundled(source.name)) {
      inputs.bundled_plugins.push_back(source.name);
    } else if (source.named && !source.provided && !source.entry && source.command.empty()) {
      inputs.named_plugins.push_back(source.name);
    }
  }
  inputs.entries = entries_;
  spec_ = resolve(document, catalogue_, inputs);
  const auto disqualify = [&](std::map<std::string, std::string> faults) {
    if (faults.empty()) return;
    spec_.inputs.entries.faults.merge(faults);
    spec_ = resolve(document, catalogue_, spec_.inputs);
  };
  if (is_contest(spec_)) disqualify(entries_that_refuse(spec_, pool_));
  if (searches == Searches::refused) refuse_searches(spec_);
  spec_.inputs.learning = learning_time(spec_, pool_);
  if (spec_.inputs.learning.rounds > 0) spec_ = document.resolve(catalogue_, spec_.inputs);
  validate_entrants(spec_, pool_);
  require_learner(spec_, pool_);
  disqualify(refuse_hidden_histories(spec_, plugins_, document.budget()));
}

}  // namespace tourney::host
