#include "run/journal/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "os/descriptor.hpp"
#include "run/entries/entries.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/journal.hpp"
#include "run/journal/match_records.hpp"
#include "run/schedule/progress.hpp"
#include "spec/document.hpp"

namespace tourney::host {
namespace {

struct ShardJournal {
  std::string folder;
  std::shared_ptr<Journal> journal;
  JournalHeader header;

  [[nodiscard]] std::string flag() const {
    return fmt::format("--shard {}/{}", header.shard.index, header.shard.count);
  }
};

/// Collects every reason why the shards cannot merge, so that one round of reruns is enough.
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

std::vector<ShardJournal> open(const std::vector<std::filesystem::path>& folders,
                               Objections& objections) {
  allow_many_descriptors();
  std::vector<ShardJournal> shards;
  for (const std::filesystem::path& path : folders) {
    const std::string& folder = path.native();
    const std::filesystem::path file = path / Journal::file_name;
    if (!std::filesystem::is_regular_file(file)) {
      objections.add(fmt::format("{} is not the --out of a `tourney run --shard`", folder));
      continue;
    }
    objections.reading(folder, [&] {
      auto journal = std::make_shared<Journal>(file);
      if (const auto header = journal->header()) {
        shards.push_back({folder, std::move(journal), *header});
      } else {
        objections.add(fmt::format("{} is unfinished; run its shard again", folder));
      }
    });
  }
  std::stable_sort(shards.begin(), shards.end(), [](const ShardJournal& a, const ShardJournal& b) {
    return a.header.shard.index < b.header.shard.index;
  });
  return shards;
}

/// A shard of the run that most shards belong to. Those that differ from it must run again.
const ShardJournal& majority_shard(const std::vector<ShardJournal>& shards) {
  std::map<std::string, int> votes;
  const auto run_of = [](const ShardJournal& shard) {
    const auto& [version, spec, plugins] = shard.header.identity;
    return fmt::format("{} {} {} {}", version, spec, plugins, shard.header.shard.count);
  };
  for (const ShardJournal& shard : shards) ++votes[run_of(shard)];
  return *std::max_element(shards.begin(), shards.end(),
                           [&](const ShardJournal& a, const ShardJournal& b) {
                             return votes[run_of(a)] < votes[run_of(b)];
                           });
}

void check_set(const std::vector<ShardJournal>& shards, Objections& objections) {
  const ShardJournal& reference = majority_shard(shards);
  const std::uint32_t count = reference.header.shard.count;
  const ShardJournal* last = nullptr;
  const auto expect = [&](std::uint32_t index) {
    const std::uint32_t next = last != nullptr ? last->header.shard.index + 1 : 0;
    if (next + 1 == index) {
      objections.add(fmt::format("shard {0} is missing; run --shard {0}/{1}", next, count));
    } else if (next < index) {
      objections.add(fmt::format("shards {0} to {1} are missing; run --shard {0}/{2} to {1}/{2}",
                                 next, index - 1, count));
    }
  };
  for (const ShardJournal& shard : shards) {
    if (shard.header.shard.count != count) {
      objections.add(fmt::format("{} is {}, but {} is {}; they may overlap, so leave it out",
                                 shard.folder, shard.flag(), reference.folder, reference.flag()));
      continue;
    }
    if (last != nullptr && last->header.shard == shard.header.shard) {
      objections.add(fmt::format("{} and {} overlap: both are {}; leave one out", last->folder,
                                 shard.folder, shard.flag()));
    }
    expect(shard.header.shard.index);
    last = &shard;
    const std::string difference = shard.header.identity.difference_from(reference.header.identity);
    if (!difference.empty()) {
      objections.add(fmt::format("{} was played with {} from {}; run {} again", shard.folder,
                                 difference, reference.folder, shard.flag()));
    } else if (!shard.header.finished) {
      objections.add(fmt::format("{} is unfinished; run {} again, and it continues", shard.folder,
                                 shard.flag()));
    }
  }
  expect(count);
}

Spec resolve(const SavedSpec& saved_spec) try {
  Catalogue catalogue;
  for (const StrategyInfo& strategy : saved_spec.strategies) {
    catalogue.push_back(std::make_shared<const StrategyInfo>(strategy));
  }
  return Document::parse(saved_spec.text, saved_spec.file, saved_spec.overrides)
      .resolve(catalogue, saved_spec.inputs);
} catch (const SpecError& error) {
  throw DamagedData(error.what());
}

bool among(const std::vector<Blame>& blames, const Blame& blame) {
  return std::any_of(blames.begin(), blames.end(), [&](const Blame& other) {
    return other.disqualification.entrant == blame.disqualification.entrant &&
           other.opponents == blame.opponents && other.tournament == blame.tournament &&
           other.pairing == blame.pairing &&
           other.disqualification.repetition == blame.disqualification.repetition;
  });
}

/// A shard may have dropped an entrant for a fault against an opponent that another shard
/// disqualified. With all the blames in its journal, it plays what it dropped when it runs again.
void reopen_if_overruled(const ShardJournal& shard, const std::vector<Blame>& all,
                         Objections& objections) {
  const std::vector<Blame> own = shard.journal->blames();
  EntrantNames cleared = entrants_of(upheld(own));
  for (const std::string& name : entrants_of(upheld(all))) cleared.erase(name);
  if (cleared.empty()) return;
  try {
    shard.journal->begin({});
    for (const Blame& blame : all) {
      if (!among(own, blame)) shard.journal->add(blame);
    }
    JournalHeader header = shard.header;
    header.finished = false;
    shard.journal->commit(header);
  } catch (const DiskUnavailable& error) {
    throw std::runtime_error(
        fmt::format("cannot write to the journal in {}, whose shard has more to play: {}",
                    shard.folder, error.what()));
  }
  objections.add(fmt::format(
      "{} left out {} for a fault against an opponent that is itself disqualified; run {} again, "
      "and it continues",
      shard.folder, *cleared.begin(), shard.flag()));
}

}  // namespace

Merged merge(const std::vector<std::filesystem::path>& folders) {
  Objections objections;
  const std::vector<ShardJournal> shards = open(folders, objections);
  if (!shards.empty()) check_set(shards, objections);
  objections.raise();

  Merged merged;
  objections.reading(shards.at(0).folder, [&] {
    const SavedSpec saved = shards[0].journal->saved_spec();
    merged = {resolve(saved), {}, saved.file, saved.text, saved.overrides};
  });
  objections.raise();

  Progress progress(merged.spec);
  std::vector<Blame> blames;
  for (const ShardJournal& shard : shards) {
    objections.reading(shard.folder, [&] {
      shard.journal->each_result([&](const RangeResult& played) { progress.add_checked(played); });
      for (Blame& blame : shard.journal->blames()) {
        if (!among(blames, blame)) blames.push_back(std::move(blame));
      }
    });
  }
  objections.raise();
  if (!progress.missing(DroppedPairings(merged.spec, entrants_of(upheld(blames)))).empty()) {
    for (const ShardJournal& shard : shards) reopen_if_overruled(shard, blames, objections);
    objections.raise();
    throw SpecError("cannot merge: the journals lack some matches; run the shards again");
  }

  merged.results = progress.close(upheld(blames));
  if (is_contest(merged.spec)) merged.results.entries = std::make_shared<EntryRecords>();
  std::vector<std::shared_ptr<Journal>> journals;
  for (const ShardJournal& shard : shards) {
    journals.push_back(shard.journal);
    if (merged.results.entries) merged.results.entries->append(shard.journal->entry_records());
    merged.results.seconds = std::max(merged.results.seconds, shard.header.seconds);
    merged.results.jobs += shard.header.jobs;
    merged.results.slow.add(shard.journal->slow_counts());
    merged.results.irreproducible.merge(shard.journal->irreproducible());
  }
  attach_records(merged.results, merged.spec, records_in(std::move(journals)));
  return merged;
}

}  // namespace tourney::host
