#include "run/reuse/store.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "model/error.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_journals = 4;
/// The latest journal may be larger, and is then the only one.
constexpr std::uintmax_t most_bytes = 256'000'000;
/// A journal is kept only if the disk has this many times its size free.
constexpr std::uintmax_t spare_room = 10;

std::string name_of(unsigned long number) { return fmt::format("{}.sqlite", number); }

}  // namespace

PlayedStore::PlayedStore(const fs::path& output_folder) : folder_(output_folder / folder_name) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const unsigned long number = std::strtoul(entry.path().filename().c_str(), nullptr, 10);
    if (entry.path().filename() == name_of(number)) journals_[number] = {entry.path()};
  }
}

void PlayedStore::give(PresentRun& run, const std::function<void(const std::string&)>& warn) {
  for (auto& [number, stored] : journals_) {
    const auto pass_over = [&, &stored = stored](const std::exception& error) {
      warn(fmt::format("{} cannot be used ({}), so its matches are played again",
                       stored.file.string(), error.what()));
      stored.needless = true;
    };
    std::optional<Journal> journal;
    MatchKeys keys;
    try {
      if (journal.emplace(stored.file).header()) keys = MatchKeys::unpacked(journal->match_keys());
    } catch (const std::runtime_error& error) {
      pass_over(error);
      continue;
    }
    // DiskUnavailable may now come from the run's own journal, and must end the run.
    try {
      stored.needless = keys.tournaments.empty() || transfer_matches(*journal, keys, run);
    } catch (const DamagedData& error) {
      pass_over(error);
    }
  }
}

void PlayedStore::clear() {
  std::error_code ignored;
  for (const auto& [number, stored] : journals_) fs::remove(stored.file, ignored);
  journals_.clear();
}

void PlayedStore::keep(const fs::path& journal) {
  std::error_code failed;
  std::uintmax_t bytes = fs::file_size(journal, failed);
  if (failed || fs::space(journal, failed).available / spare_room < bytes) return;
  const fs::path latest = folder_ / name_of(empty() ? 1 : journals_.begin()->first + 1);
  fs::create_directory(folder_, failed);
  fs::create_hard_link(journal, latest, failed);
  if (failed) fs::copy_file(journal, latest, failed);
  if (failed) {
    fs::remove(latest, failed);
    return;
  }
  std::size_t count = 1;
  for (const auto& [number, stored] : journals_) {
    if (!stored.needless) bytes += fs::file_size(stored.file, failed);
    if (stored.needless || ++count > most_journals || bytes > most_bytes) {
      fs::remove(stored.file, failed);
    }
  }
}

}  // namespace tourney::host
