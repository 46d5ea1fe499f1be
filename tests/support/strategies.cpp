#include "support/strategies.hpp"

#include "plugin/library.hpp"
#include "support/places.hpp"

namespace support {

const tourney_library& bundled() {
  static const std::vector<const tourney_strategy*> strategies = [] {
    std::vector<const tourney_strategy*> all;
    for (const auto& file : std::filesystem::directory_iterator(bundled_plugin_dir())) {
      const tourney_library library = tourney::host::load_library(file);
      all.insert(all.end(), library.strategies, library.strategies + library.strategy_count);
    }
    return all;
  }();
  static const tourney_library library{sizeof library, TOURNEY_ABI_VERSION,
                                       static_cast<std::uint32_t>(strategies.size()),
                                       strategies.data()};
  return library;
}

std::string versus(std::string_view id, std::string_view script,
                   const tourney::testing::Conditions& conditions) {
  return tourney::testing::versus(bundled(), id, script, conditions);
}

tourney::host::LoadedEntrant contestant(std::string_view id,
                                        const std::vector<tourney::Setting>& settings,
                                        std::string_view name, const tourney_library& library) {
  const tourney_strategy& strategy = tourney::testing::find(library, id);
  std::vector<tourney::host::Value> values;
  for (const tourney_value& value : tourney::testing::values_for(strategy, settings)) {
    values.push_back({value.integer, value.real, value.text});
  }
  return {strategy, name.empty() ? id : name, std::move(values)};
}

}  // namespace support
