#include "plugin/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "model/contest/entry.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "plugin/library.hpp"

namespace tourney::host {

std::size_t entry_strategy(const Source& entry, const tourney_library& library) {
  const auto refuse = [&](const std::string& cause) {
    return SpecError(entry.name + ": " + cause);
  };
  const std::vector<StrategyInfo> offered = describe(library);
  if (offered.empty()) throw refuse("it offers no strategy");
  const std::string stem = normalised(std::filesystem::path(entry_id(entry.name)).stem().native());
  const auto chosen = std::find_if(offered.begin(), offered.end(), [&](const StrategyInfo& info) {
    return offered.size() == 1 || normalised(info.id) == stem;
  });
  if (chosen == offered.end()) {
    throw refuse(fmt::format(
        "it defines {} strategies, {} and {}{}, and an entry plays only one. Remove the others, or "
        "give the one to play the file's name",
        offered.size(), shown(offered[0].id), shown(offered[1].id),
        offered.size() > 2 ? " among them" : ""));
  }
  for (const ParameterInfo& parameter : chosen->parameters) {
    if (parameter.required)
      throw refuse("its parameter " + shown(parameter.name) + " has no default");
  }
  return chosen - offered.begin();
}

}  // namespace tourney::host
