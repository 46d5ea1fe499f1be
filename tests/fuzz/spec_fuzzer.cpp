// Any input gives a spec whose pairings seat its entrants, or else a SpecError.
// The lines after a `#--set` line are flags.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "../spec/sample_catalogue.hpp"
#include "model/error.hpp"
#include "spec/document.hpp"

namespace {

using namespace tourney::host;

void require(bool holds, const std::string& detail) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", detail.c_str());
  std::abort();
}

void check(const Spec& spec) {
  for (const Tournament& tournament : spec.tournaments) {
    require(tournament.sweep_values.size() == spec.sweep_keys.size(), "sweep values");
    const std::uint64_t size = tournament.pairings.size();
    for (std::uint64_t number = 0; number < size; number += 1 + (size - number) / 3) {
      const Pairing seating = tournament.pairings[number];
      require(seating.size() == tournament.rules.game.seats(), "seats");
      for (const auto entrant : seating) require(entrant < tournament.entrants->size(), "entrant");
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  std::string text(reinterpret_cast<const char*>(data), size);
  std::vector<std::string> flags;
  if (const std::size_t at = text.find("#--set\n"); at != std::string::npos) {
    std::istringstream lines(text.substr(at + 7));
    for (std::string line; std::getline(lines, line);) flags.push_back(line);
    text.resize(at);
  }
  const Document document = Document::parse(text, "spec.yaml", flags);
  const Spec spec = document.resolve(sample_catalogue());
  check(spec);
  for (const std::string& id : document.provided_ids()) require(!id.empty(), "provided id");
  require(document.plugin_files().size() <= size, "plugin files");
  return 0;
} catch (const SpecError&) {
  return 0;
}
