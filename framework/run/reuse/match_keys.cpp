#include "run/reuse/match_keys.hpp"

#include <fmt/format.h>
#include <gnu/libc-version.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <map>

#include "model/limits.hpp"
#include "run/reuse/dependencies.hpp"
#include "tally/interner.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// The words of a run before its first pairing.
constexpr std::size_t run_header = 2;

std::string key_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

/// Changes whenever tourney is built or installed again. Hashing the program would take a tenth of
/// a short run. The C library does the plugins' logarithms and powers.
std::string build_stamp() {
  struct stat status {};
  checked(stat(tourney_program().c_str(), &status), "cannot find " + tourney_program().string());
  return fmt::format("{} {}.{} {}.{} {}", status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                     gnu_get_libc_version());
}

/// Numbers the entrants of a spec in the order in which they first play, and adds their keys.
class EntrantNumbers {
 public:
  EntrantNumbers(const RunContext& context, MatchKeys& keys) : keys_(keys) {
    for (auto& [plugin, found] : dependencies_of(context.session, context.spec)) {
      plugins_[plugin] = {key_of(found.stamp), std::move(found.unhashed)};
    }
  }

  SeatedPairings pairings_of(const Tournament& tournament) {
    const std::vector<Entrant>& entrants = *tournament.entrants;
    std::vector<std::uint32_t>& numbers = numbers_[&entrants];
    numbers.resize(entrants.size(), Interner::none);
    SeatedPairings seated;
    for (std::uint64_t p = 0; p < tournament.pairings.size(); ++p) {
      Pairing pairing = tournament.pairings[p];
      for (std::uint32_t& entrant : pairing) {
        if (numbers[entrant] == Interner::none) numbers[entrant] = number_of(entrants[entrant]);
        entrant = numbers[entrant];
      }
      seated.add(pairing);
    }
    return seated;
  }

 private:
  std::uint32_t number_of(const Entrant& entrant) {
    TaskEntrant sent = TaskEntrant::of(entrant);
    const bool covered = replace_sources(entrant, sent);
    packer_.bytes.clear();
    packer_(sent);
    const std::string key = key_of(packer_.bytes);
    const std::uint32_t number = known_.number(key);
    if (number == keys_.entrants.size()) {
      keys_.entrants.push_back(covered ? key : "");
      keys_.names.push_back(entrant.name);
    }
    return number;
  }

  /// Puts each plugin's hash in place of its path. False if that leaves something uncovered.
  bool replace_sources(const Entrant& entrant, TaskEntrant& sent) {
    const StrategyInfo& strategy = *entrant.strategy;
    const Dependencies& plugin = plugins_.at(sent.source);
    sent.source = strategy.plugin_hash + plugin.stamp;
    // A slow player's matches are played again from its kept moves.
    if (strategy.slow()) return false;
    if (!plugin.unhashed.empty()) {
      keys_.unkeyed_plugins.insert(
          fmt::format("{} ({})", strategy.plugin.filename().string(), plugin.unhashed));
      return false;
    }
    bool covered = true;
    for (std::size_t i = 0; i < sent.members.size(); ++i) {
      covered &= replace_sources(entrant.rotation->members[i], sent.members[i]);
    }
    return covered;
  }

  MatchKeys& keys_;
  std::map<std::string, Dependencies> plugins_;
  std::map<const void*, std::vector<std::uint32_t>> numbers_;
  Interner known_;
  Packer packer_;
};

}  // namespace

void SeatedPairings::add(const Pairing& pairing) {
  seats_ = pairing.size();
  if (!runs_.empty()) {
    std::uint32_t* const run = &runs_[runs_.size() - run_header - seats_];
    const std::uint32_t* const first = run + run_header;
    std::uint32_t seat = 0;
    while (seat + 1 < seats_ && pairing[seat] == first[seat]) ++seat;
    if ((run[0] == 1 || run[1] == seat) && pairing[seat] == first[seat] + run[0] &&
        std::equal(first + seat + 1, first + seats_, pairing.data() + seat + 1)) {
      ++run[0];
      run[1] = seat;
      return;
    }
  }
  runs_.insert(runs_.end(), {1, 0});
  runs_.insert(runs_.end(), pairing.begin(), pairing.end());
}

std::vector<std::uint32_t> SeatedPairings::expanded(std::size_t entrants) const {
  const auto require = [](bool condition) {
    if (!condition) throw DamagedData("its list of pairings is damaged");
  };
  const std::size_t words = run_header + seats_;
  require(runs_.size() % words == 0);
  std::vector<std::uint32_t> all;
  for (const std::uint32_t* run = runs_.data(); run != runs_.data() + runs_.size(); run += words) {
    require(run[1] < seats_ && all.size() / seats_ + run[0] <= limits::in_all::pairings);
    for (std::uint32_t step = 0; step < run[0]; ++step) {
      for (std::uint32_t seat = 0; seat < seats_; ++seat) {
        all.push_back(run[run_header + seat] + (seat == run[1] ? step : 0));
        require(all.back() < entrants);
      }
    }
  }
  return all;
}

MatchKeys MatchKeys::of(const RunContext& context) {
  MatchKeys keys;
  EntrantNumbers numbers(context, keys);
  // A tighter budget could disqualify an entrant whose matches were played under a looser one.
  const Budget& budget = context.spec.budget;
  const std::string shared = fmt::format("{} {} {} {}", build_stamp(), budget.seconds,
                                         budget.megabytes, budget.match_seconds);
  for (const Tournament& tournament : context.spec.tournaments) {
    keys.tournaments.push_back(
        {key_of(pack(tournament.rules) + shared), numbers.pairings_of(tournament)});
  }
  return keys;
}

std::string MatchKeys::packed() const {
  Packer out;
  out(version, entrants, tournaments);
  return std::move(out.bytes);
}

MatchKeys MatchKeys::unpacked(std::string_view bytes) {
  MatchKeys keys;
  if (bytes.empty() || unpack<std::uint32_t>(bytes) != version) return keys;
  Unpacker in(bytes.substr(sizeof version));
  in(keys.entrants, keys.tournaments);
  return keys;
}

}  // namespace tourney::host
