// Reads a journal as a resumed run or a merge does. An input that starts as SQLite's files do is
// the file itself. Any other is a list of records, which get right checksums and so reach further.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string_view>

#include "run/faults/blame.hpp"
#include "run/journal/journal.hpp"
#include "run/journal/recorded_moves.hpp"
#include "run/schedule/progress.hpp"
#include "worker/wire_spec.hpp"

namespace {

using namespace tourney;
using namespace tourney::host;

/// Like the spec of tests/run/format-2, whose journals are the seeds.
host::Spec shape() {
  host::Tournament tournament;
  tournament.rules.rounds = 6;
  tournament.rules.record.moves = true;
  tournament.repetitions = 4;
  std::vector<host::Entrant> entrants(3);
  for (std::size_t i = 0; i < entrants.size(); ++i) entrants[i].name.assign(1, "abc"[i]);
  tournament.entrants = std::make_shared<const std::vector<host::Entrant>>(entrants);
  tournament.pairings = {2, [](std::uint32_t pairing) { return host::Pairing{0, 1 + pairing}; }};
  host::Spec spec;
  spec.tournaments.assign(2, tournament);
  spec.tournaments[1].repetitions = 200;
  spec.tournaments[1].precision = 0.1;
  return spec;
}

std::shared_ptr<Journal> journal_of_bytes(std::string_view bytes) {
  static const auto file = std::filesystem::temp_directory_path() /
                           ("tourney-journal-fuzzer-" + std::to_string(getpid()));
  std::ofstream(file, std::ios::binary) << bytes;
  auto journal = std::make_shared<Journal>(file);
  std::filesystem::remove(file);
  return journal;
}

std::shared_ptr<Journal> journal_of_records(std::string_view bytes) {
  auto journal = std::make_shared<Journal>("");
  Unpacker in(bytes);
  JournalHeader heading;
  SavedSpec recipe;
  AssignmentResult outcome;
  in(outcome.done, outcome.verdicts, heading, recipe);
  journal->begin(recipe);
  for (RangeResult& work : outcome.done) journal->add(work);
  for (const Blame& verdict : outcome.verdicts) journal->add(verdict);
  journal->commit(heading);
  return journal;
}

void read(const std::shared_ptr<Journal>& journal) {
  static const host::Spec spec = shape();
  const auto heading = journal->heading();
  if (!heading) return;
  journal->recipe();
  Progress progress(spec, heading->shard);
  journal->each_work([&](const RangeResult& work) { progress.enter_checked(work); });
  const auto verdicts = upheld(journal->verdicts());
  progress.missing(DroppedPairings(spec, entrants_of(verdicts)));
  Results results = progress.close(verdicts);
  attach_moves(results, spec, moves_in({journal}));
  for (std::size_t i = 0; i < 4; ++i) results.each_match(i / 2, i % 2, [](const auto&) {});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  read(bytes.starts_with("SQLite") ? journal_of_bytes(bytes) : journal_of_records(bytes));
  return 0;
} catch (const std::runtime_error&) {
  return 0;
}
