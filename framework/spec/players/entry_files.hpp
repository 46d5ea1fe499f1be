#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/catalogue.hpp"
#include "model/inputs.hpp"
#include "spec/yaml/node.hpp"

namespace tourney::host {

/// Finds the files of an item of `players` that has `files`, and adds them to `entries.matches`.
void match_entry_files(const NodePtr& item, const std::filesystem::path& folder,
                       EntryFiles& entries);

/// The entries of a spec while it is resolved. It reads no folder, so that shards merge anywhere.
class EntryIndex {
 public:
  struct Entry {
    std::string name;
    /// Null if the file is disqualified already.
    std::shared_ptr<const StrategyInfo> strategy;
  };

  /// Takes the entries' strategies out of the catalogue, so that no name finds them. `files` must
  /// outlive this.
  EntryIndex(EntryFiles& files, Catalogue& catalogue);

  /// The files of an item of `players`.
  [[nodiscard]] const std::vector<std::string>& files_of(const NodePtr& item) const;
  /// Names each of the files by its stem. Where that is `taken`, or is another's too, more of its
  /// path tells it apart. The names are also added to `EntryFiles::by_name`.
  [[nodiscard]] std::map<std::string, Entry> name(
      const std::vector<std::string>& files,
      const std::function<bool(const std::string&)>& taken) const;

 private:
  EntryFiles& files_;
  std::map<std::string, std::shared_ptr<const StrategyInfo>> strategies_;
};

}  // namespace tourney::host
