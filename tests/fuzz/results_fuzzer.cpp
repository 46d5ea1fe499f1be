// Reads saved results as `tourney report` does. The input is the files below, with a form feed
// between each two.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>

#include "model/error.hpp"
#include "output/html/page.hpp"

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
  try {
    std::string json = tourney::host::page_data(folder.path);
    // A browser replaces bytes that are not UTF-8, where this parser would refuse them.
    std::replace_if(
        json.begin(), json.end(), [](unsigned char c) { return c > 127; }, '?');
    if (json.find('<') != std::string::npos || !nlohmann::json::accept(json)) std::abort();
  } catch (const tourney::host::SpecError&) {
    return 0;
  }
  return 0;
}
