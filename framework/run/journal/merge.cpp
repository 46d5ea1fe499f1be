#include "run/journal/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "os/descriptor.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/journal.hpp"
#include "run/journal/recorded_moves.hpp"
#include "run/schedule/progress.hpp"
#include "spec/document.hpp"

namespace tourney::host {
namespace {

struct Piece {
  std::string folder;
  std::shared_ptr<Journal> journal;
  JournalHeader heading;

  [[nodiscard]] std::string flag() const {
    return fmt::format("--shard {}/{}", heading.shard.index, heading.shard.count);
  }
};

/// Everything that stands in the way, so that one round of reruns is enough.
class Objections {
 public:
  void add(const std::string& objection) { text_ += "\n  " + objection; }
  void raise() const {
    if (!text_.empty()) throw SpecError("cannot merge:" + text_);
  }

  /// Reads from a folder's journal, and turns a failure into an objection.
  void reading(const std::string& folder, const std::function<void()>& read) {
    try {
      read();
    } catch (const DiskUnavailable& error) {
      add(fmt::format("{}: its journal cannot be opened ({}); is its shard still running?", folder,
                      error.what()));
    } catch (const DamagedData& error) {
      add(fmt::format("{}: its journal cannot be used ({}); delete it and run its shard again",
                      folder, error.what()));
    }
  }

 private:
  std::string text_;
};

std::vector<Piece> open(const std::vector<std::filesystem::path>& folders, Objections& objections) {
  allow_many_descriptors();
  std::vector<Piece> pieces;
  for (const std::filesystem::path& path : folders) {
    const std::string& folder = path.native();
    const std::filesystem::path file = path / Journal::file_name;
    if (!std::filesystem::is_regular_file(file)) {
      objections.add(fmt::format("{} is not the --out of a `tourney run --shard`", folder));
      continue;
    }
    objections.reading(folder, [&] {
      auto journal = std::make_shared<Journal>(file);
      if (const auto heading = journal->heading()) {
        pieces.push_back({folder, std::move(journal), *heading});
      } else {
        objections.add(fmt::format("{} is unfinished; run its shard again", folder));
      }
    });
  }
  std::stable_sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return a.heading.shard.index < b.heading.shard.index;
  });
  return pieces;
}

/// One of the run that most pieces are of, so that the odd ones are those to run again.
const Piece& commonest(const std::vector<Piece>& pieces) {
  std::map<std::string, int> votes;
  const auto run_of = [](const Piece& piece) {
    const auto& [version, spec, plugins] = piece.heading.identity;
    return fmt::format("{} {} {} {}", version, spec, plugins, piece.heading.shard.count);
  };
  for (const Piece& piece : pieces) ++votes[run_of(piece)];
  return *std::max_element(pieces.begin(), pieces.end(), [&](const Piece& a, const Piece& b) {
    return votes[run_of(a)] < votes[run_of(b)];
  });
}

void check_set(const std::vector<Piece>& pieces, Objections& objections) {
  const Piece& model = commonest(pieces);
  const std::uint32_t count = model.heading.shard.count;
  const Piece* last = nullptr;
  const auto expect = [&](std::uint32_t index) {
    const std::uint32_t next = last != nullptr ? last->heading.shard.index + 1 : 0;
    if (next + 1 == index) {
      objections.add(fmt::format("shard {0} is missing; run --shard {0}/{1}", next, count));
    } else if (next < index) {
      objections.add(fmt::format("shards {0} to {1} are missing; run --shard {0}/{2} to {1}/{2}",
                                 next, index - 1, count));
    }
  };
  for (const Piece& piece : pieces) {
    if (piece.heading.shard.count != count) {
      objections.add(fmt::format("{} is {}, but {} is {}; they may overlap, so leave it out",
                                 piece.folder, piece.flag(), model.folder, model.flag()));
      continue;
    }
    if (last != nullptr && last->heading.shard == piece.heading.shard) {
      objections.add(fmt::format("{} and {} overlap: both are {}; leave one out", last->folder,
                                 piece.folder, piece.flag()));
    }
    expect(piece.heading.shard.index);
    last = &piece;
    const std::string difference = piece.heading.identity.difference_from(model.heading.identity);
    if (!difference.empty()) {
      objections.add(fmt::format("{} was played with {} from {}; run {} again", piece.folder,
                                 difference, model.folder, piece.flag()));
    } else if (!piece.heading.finished) {
      objections.add(fmt::format("{} is unfinished; run {} again, and it continues", piece.folder,
                                 piece.flag()));
    }
  }
  expect(count);
}

Spec resolve(const SavedSpec& recipe) try {
  Catalogue catalogue;
  for (const StrategyInfo& strategy : recipe.strategies) {
    catalogue.push_back(std::make_shared<const StrategyInfo>(strategy));
  }
  return Document::parse(recipe.text, recipe.file, recipe.overrides)
      .resolve(catalogue, recipe.inputs);
} catch (const SpecError& error) {
  throw DamagedData(error.what());
}

bool among(const std::vector<Blame>& verdicts, const Blame& verdict) {
  return std::any_of(verdicts.begin(), verdicts.end(), [&](const Blame& other) {
    return other.account.entrant == verdict.account.entrant &&
           other.opponents == verdict.opponents && other.tournament == verdict.tournament &&
           other.pairing == verdict.pairing &&
           other.account.repetition == verdict.account.repetition;
  });
}

/// A shard may have dropped an entrant for a fault against an opponent that another shard
/// disqualified. With all the verdicts in its journal, it plays what it dropped when it runs again.
void reopen_if_overruled(const Piece& piece, const std::vector<Blame>& all,
                         Objections& objections) {
  const std::vector<Blame> own = piece.journal->verdicts();
  EntrantNames cleared = entrants_of(upheld(own));
  for (const std::string& name : entrants_of(upheld(all))) cleared.erase(name);
  if (cleared.empty()) return;
  try {
    piece.journal->begin({});
    for (const Blame& verdict : all) {
      if (!among(own, verdict)) piece.journal->add(verdict);
    }
    JournalHeader heading = piece.heading;
    heading.finished = false;
    piece.journal->commit(heading);
  } catch (const DiskUnavailable& error) {
    throw std::runtime_error(
        fmt::format("cannot write to the journal in {}, whose shard has more to play: {}",
                    piece.folder, error.what()));
  }
  objections.add(fmt::format(
      "{} left out {} for a fault against an opponent that is itself disqualified; run {} again, "
      "and it continues",
      piece.folder, *cleared.begin(), piece.flag()));
}

}  // namespace

Merged merge(const std::vector<std::filesystem::path>& folders) {
  Objections objections;
  const std::vector<Piece> pieces = open(folders, objections);
  if (!pieces.empty()) check_set(pieces, objections);
  objections.raise();

  Merged merged;
  objections.reading(pieces.at(0).folder,
                     [&] { merged.spec = resolve(pieces[0].journal->recipe()); });
  objections.raise();

  Progress progress(merged.spec);
  std::vector<Blame> verdicts;
  for (const Piece& piece : pieces) {
    objections.reading(piece.folder, [&] {
      piece.journal->each_work([&](const RangeResult& work) { progress.enter_checked(work); });
      for (Blame& verdict : piece.journal->verdicts()) {
        if (!among(verdicts, verdict)) verdicts.push_back(std::move(verdict));
      }
    });
  }
  objections.raise();
  if (!progress.missing(DroppedPairings(merged.spec, entrants_of(upheld(verdicts)))).empty()) {
    for (const Piece& piece : pieces) reopen_if_overruled(piece, verdicts, objections);
    objections.raise();
    throw SpecError("cannot merge: the journals lack some matches; run the shards again");
  }

  merged.results = progress.close(upheld(verdicts));
  std::vector<std::shared_ptr<Journal>> journals;
  for (const Piece& piece : pieces) {
    journals.push_back(piece.journal);
    merged.results.seconds = std::max(merged.results.seconds, piece.heading.seconds);
    merged.results.jobs += piece.heading.jobs;
    merged.results.irreproducible.merge(piece.journal->irreproducible());
  }
  attach_moves(merged.results, merged.spec, moves_in(std::move(journals)));
  return merged;
}

}  // namespace tourney::host
