#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plugin/plugins.hpp"
#include "spec/document.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Whether a spec may leave parameters to be searched, which only `train` can do.
enum class Searches { refused, allowed };

/// An open spec, with the plugins that it may use and the workers that run them.
class Session {
 public:
  /// Reads the spec and has each strategy accept its parameters and the game, or throws
  /// SpecError. `overrides` are the texts of `--set`, and `jobs` is as for a Pool.
  Session(const std::filesystem::path& file, const std::vector<std::string>& overrides,
          unsigned jobs = 0, Searches searches = Searches::refused);
  /// The same for a document that is to stand for `file`.
  Session(const Document& document, std::filesystem::path file, std::vector<std::string> overrides,
          unsigned jobs = 0, Searches searches = Searches::refused);

  /// Only starts the workers, and loads the plugins that the document names. `read` must follow.
  Session(const Document& document, unsigned jobs);

  /// Replaces the spec, and keeps the workers warm. The document can use only the plugins that are
  /// loaded. After a SpecError there is no spec until the next `read`.
  void read(const Document& document, std::filesystem::path file,
            std::vector<std::string> overrides, Searches searches);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<std::string>& overrides() const { return overrides_; }
  [[nodiscard]] const Plugins& plugins() const { return plugins_; }
  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] const Spec& spec() const { return spec_; }
  Pool& pool() { return pool_; }

 private:
  std::filesystem::path file_;
  std::string text_;
  std::vector<std::string> overrides_;
  Plugins plugins_;
  Pool pool_;
  Catalogue catalogue_;
  /// With the faults that loading showed.
  EntryFiles entries_;
  Spec spec_;
};

}  // namespace tourney::host
