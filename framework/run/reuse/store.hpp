#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "run/reuse/transfer.hpp"

namespace tourney::host {

/// The journals of the last few runs into an output folder, from which later runs take
/// matches. Nothing depends on it, so no failure to read or write it stops a run.
class PlayedStore {
 public:
  static constexpr const char* folder_name = ".tourney-played";

  explicit PlayedStore(const std::filesystem::path& output_folder);

  [[nodiscard]] bool empty() const { return journals_.empty(); }
  /// Gives the run all that it can use. `warn` gets a message for each damaged journal.
  void give(PresentRun& run, const std::function<void(const std::string&)>& warn);
  void clear();
  /// Adds a committed journal, and deletes those that it replaces or that leave it no room.
  void keep(const std::filesystem::path& journal);

 private:
  struct Stored {
    std::filesystem::path file;
    /// Whether the present run's journal has all of it, or it cannot be read.
    bool needless = false;
  };

  std::filesystem::path folder_;
  /// By the number in the file's name, the latest first.
  std::map<unsigned long, Stored, std::greater<>> journals_;
};

}  // namespace tourney::host
