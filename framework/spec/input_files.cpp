#include "spec/input_files.hpp"

#include <fmt/format.h>

#include <system_error>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "os/files.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& file, const Field& field) try {
  std::string bytes = read_file(file, limits::game_file_bytes);
  if (bytes.size() <= limits::game_file_bytes) return bytes;
  throw field.error(fmt::format("{} is past the limit of {} bytes", file.string(),
                                grouped(limits::game_file_bytes)));
} catch (const std::system_error& error) {
  throw field.error(fmt::format("cannot read {}: {}{}", file.lexically_normal().string(),
                                error.code().message(), relative_path_note(field)));
}

}  // namespace

const std::pair<const std::string, std::string>& InputFiles::file(const Field& field) const {
  const fs::path typed = field.text();
  const std::string path = typed.lexically_normal();
  field.resolve_as(path);
  auto& files = inputs_->game_files;
  if (!files.contains(path)) files.emplace(path, bytes_of(folder_ / typed, field));
  return *files.find(path);
}

const PolicyIndex& InputFiles::policies(const Field& run) const {
  const fs::path typed = run.text();
  const std::string path = (typed / "").lexically_normal().parent_path();
  run.resolve_as(path);
  if (inputs_->policy_files.contains(path)) return inputs_->policy_files.at(path);
  if (inputs_->read_policies == nullptr) {
    throw run.error("this command cannot read that run's policy file");
  }
  try {
    return inputs_->policy_files[path] = inputs_->read_policies(folder_ / typed);
  } catch (const DamagedData& error) {
    throw run.error(error.what());
  }
}

bool names_game_file(std::string_view text) { return normalised(text).ends_with(".nfg"); }

bool names_graph_file(std::string_view text) {
  return text.find_first_of("./") != std::string_view::npos;
}

const char* relative_path_note(const Field& path) {
  return path.node()->text.starts_with('/') ? "" : " (paths start at the spec)";
}

}  // namespace tourney::host
