#include "train/training_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "os/files.hpp"
#include "os/interruption.hpp"
#include "os/stopwatch.hpp"
#include "output/output_file.hpp"
#include "run/identity.hpp"

namespace tourney::host::train {
namespace {

/// What a kill can lose, apart from the generation in play.
constexpr double checkpoint_seconds = 1;
/// A search ends if every one of this many candidates has faulted.
constexpr std::uint64_t most_faulty_candidates = 1000;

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

}  // namespace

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
         (!latest.scores.empty() || latest.evaluations < most_faulty_candidates)) {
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
