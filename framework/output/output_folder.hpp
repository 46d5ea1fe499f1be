#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "os/descriptor.hpp"

namespace tourney::host {

/// The folder that a command writes its results to, held for as long as this object lives.
class OutputFolder {
 public:
  /// Creates and locks it, then sets aside the files of those names that are there already.
  /// Throws DiskUnavailable if another command holds it. A journal stays for `play` to judge.
  OutputFolder(std::filesystem::path path, const std::vector<std::string>& result_names);
  ~OutputFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Moves a file, if it is there, to this command's own subfolder of previous/.
  void set_aside(const std::filesystem::path& file);

  /// Lets `write` fill an empty folder, and moves the files here only once all are written. If
  /// the tables are those that were set aside, byte for byte, that copy is removed.
  void publish(const std::function<void(const std::filesystem::path& draft)>& write);

  /// The next `publish` makes the journal needless, and so deletes it. If the journal is
  /// `precious`, it first waits until the results and the folder are on the disk.
  void release(const std::filesystem::path& journal, bool precious) {
    released_ = journal;
    precious_ = precious;
  }

 private:
  void remove_duplicate(const std::vector<std::filesystem::path>& published);

  std::filesystem::path path_;
  Descriptor lock_;
  std::filesystem::path previous_;
  std::filesystem::path released_;
  bool precious_ = false;
};

}  // namespace tourney::host
