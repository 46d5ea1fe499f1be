#include "train/training_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "os/interruption.hpp"
#include "os/stopwatch.hpp"
#include "output/output_file.hpp"
#include "run/identity.hpp"
#include "spec/yaml/read_file.hpp"
#include "train/field_objective.hpp"

namespace tourney::host::train {
namespace {

/// What a kill can lose, apart from the generation in play.
constexpr double checkpoint_seconds = 1;
/// A search ends if every one of this many candidates has faulted.
constexpr std::uint64_t most_vain_candidates = 1000;

/// The file holds the hash of these bytes, and then the bytes.
struct Checkpoint {
  static constexpr std::uint32_t present_format = 1;

  std::uint32_t format = present_format;
  Identity identity;
  double seconds = 0;
  std::string search;
  void serialize(auto& archive) {
    archive(format);
    if (format != present_format) throw DamagedData("it has another format");
    archive(identity, seconds, search);
  }
};

void write_checkpoint(const std::filesystem::path& file, const Checkpoint& checkpoint) {
  const std::string bytes = pack(checkpoint);
  OutputFile out(file);
  out.write(hash_of(bytes));
  out.write(bytes);
  out.commit();
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = std::size_t{1} << 31U;
  const std::string whole = read_file(file, most_bytes);
  const std::size_t hash_size = std::min(hash_of("").size(), whole.size());
  const std::string_view bytes = std::string_view(whole).substr(hash_size);
  if (!whole.starts_with(hash_of(bytes))) throw DamagedData("it is damaged");
  return unpack<Checkpoint>(bytes);
}

/// Returns the seconds that the search had taken.
double resume(Search& search, const Identity& identity, const std::filesystem::path& file,
              const SearchCallbacks& callbacks) {
  if (!exists(file)) return 0;
  std::string objection;
  try {
    const Checkpoint checkpoint = read_checkpoint(file);
    const std::string change = checkpoint.identity.difference_from(identity);
    if (change.empty()) {
      search.load(checkpoint.search);
      callbacks.resuming(search.record().latest.evaluations);
      return checkpoint.seconds;
    }
    objection = "comes from " + change;
  } catch (const DamagedData& error) {
    objection = fmt::format("cannot be used ({})", error.what());
  }
  callbacks.set_aside(file, objection);
  return 0;
}

bool same_search(const Training& a, const Training& b) {
  return a.goal == b.goal && a.worst_of_sweep == b.worst_of_sweep &&
         a.evaluations == b.evaluations && a.seconds == b.seconds;
}

}  // namespace

Space space_of(Session& session) {
  const Spec& spec = session.spec();
  const Tournament& first = spec.tournaments.front();
  bool own_moves_matter = false;
  for (const Tournament& tournament : spec.tournaments) {
    const std::string where = spec.tournament_suffix(tournament.sweep_values);
    if (!tournament.train) {
      throw SpecError(
          fmt::format("{}: there is nothing to train{}. Mark the parameters to find, as in "
                      "{{strategy: memory-one, params: {{cd: {{search: [0, 1]}}}}}}",
                      session.file().string(), where));
    }
    if (!same_search(*tournament.train, *first.train)) {
      throw SpecError(
          session.file().string() +
          ": one search serves the whole sweep, so of `train` only `hold_out` can be swept");
    }
    const Rules& rules = tournament.rules;
    own_moves_matter |= rules.noise_of(pupil_of(tournament).noise) > 0 ||
                        rules.random_opening > 0 || rules.game.has_turns();
  }
  Space space(session.pool(), pupil_of(first), own_moves_matter);
  for (const Tournament& tournament : spec.tournaments) {
    if (tournament.entrants == first.entrants) continue;
    const Entrant& pupil = pupil_of(tournament);
    if (pupil.name == pupil_of(first).name &&
        space.same_as(Space(session.pool(), pupil, own_moves_matter))) {
      continue;
    }
    throw SpecError(fmt::format(
        "{}: one champion plays the whole sweep, so the sweep cannot change what is searched{}",
        pupil.origin, spec.tournament_suffix(tournament.sweep_values)));
  }
  return space;
}

double run_search(Search& search, const Spec& spec, const std::filesystem::path& file,
                  const SearchCallbacks& callbacks) {
  const Training& training = *spec.tournaments.front().train;
  const Identity identity = Identity::of(spec);
  const double earlier = resume(search, identity, file, callbacks);
  const Milestone& latest = search.record().latest;
  const std::uint64_t evaluations = training.evaluations.value_or(UINT64_MAX);
  const Stopwatch clock;
  const auto seconds = [&] { return earlier + clock.seconds(); };
  const auto save = [&] {
    write_checkpoint(file, {.identity = identity, .seconds = seconds(), .search = search.save()});
  };
  // The first generation is played whole, however long it takes, so that there is a champion.
  const KeepGoing keep_going = [&] {
    const double spent = seconds() / training.seconds.value_or(INFINITY);
    callbacks.progress(std::max(spent, static_cast<double>(latest.evaluations) / evaluations));
    return !DeferInterrupts::interrupted() && (spent < 1 || latest.evaluations == 0);
  };

  const DeferInterrupts deferred;
  Stopwatch since_saved;
  while (latest.evaluations < evaluations && keep_going() &&
         (!latest.scores.empty() || latest.evaluations < most_vain_candidates)) {
    if (!search.step(evaluations - latest.evaluations, keep_going)) break;
    if (since_saved.seconds() < checkpoint_seconds) continue;
    save();
    since_saved.lap();
  }
  save();
  if (DeferInterrupts::interrupted()) {
    throw Interrupted("interrupted; progress is saved, and the same command continues");
  }
  return seconds();
}

}  // namespace tourney::host::train
