// Reads saved results as `tourney report` does. The input is the files below, with a form feed
// between each two.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>

#include "exact/report.hpp"
#include "model/error.hpp"
#include "output/html/page.hpp"
#include "standings/tables/result_files.hpp"

namespace {

namespace fs = std::filesystem;

struct Folder {
  Folder() { fs::create_directories(path); }
  ~Folder() { fs::remove_all(path); }
  fs::path path = fs::temp_directory_path() / ("tourney-fuzz-" + std::to_string(getpid()));
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Folder folder;
  std::string_view rest(reinterpret_cast<const char*>(data), size);
  for (const char* name :
       {"manifest.json", "leaderboard.csv", "endings.csv", "best-responses.csv"}) {
    const std::size_t end = std::min(rest.find('\f'), rest.size());
    fs::remove(folder.path / name);
    std::ofstream(folder.path / name, std::ios::binary) << rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  tourney::host::TableSchemas tables = tourney::host::standings_tables();
  tables.push_back(&tourney::host::responses_table);
  try {
    const std::string json = tourney::host::page_data(folder.path, tables);
    if (json.find('<') != std::string::npos || !nlohmann::json::accept(json)) std::abort();
  } catch (const tourney::host::SpecError&) {
    return 0;
  }
  return 0;
}
