#include "output/html/page.hpp"

#include <algorithm>
#include <set>

#include "model/contest/fault_text.hpp"
#include "output/html/summary.hpp"
#include "output/manifest.hpp"
#include "output/output_file.hpp"

// The page as the build assembled it, with a mark where the data goes.
asm(".pushsection .rodata\n"
    ".globl tourney_page_template\n"
    "tourney_page_template: .incbin \"" PAGE_TEMPLATE
    "\"\n"
    ".byte 0\n"
    ".popsection\n");
extern "C" __attribute__((visibility("hidden"))) const char tourney_page_template[];

namespace tourney::host {
namespace {

/// The bytes of rows in a page. With Vega and the histograms it stays under 5 MB.
constexpr std::size_t room_for_rows = 3'500'000;

template <class Json>
void remove_folders(Json& value) {
  if (value.is_structured()) std::for_each(value.begin(), value.end(), remove_folders<Json>);
  if (!value.is_string()) return;
  auto& text = value.template get_ref<std::string&>();
  text = text.starts_with('/') ? std::filesystem::path(text).filename().string()
                               : without_folders(text);
}

/// A page gets passed around, so its manifest has no absolute path and no traceback.
nlohmann::ordered_json public_manifest(const std::string& text) {
  using Json = nlohmann::ordered_json;
  // No spec is this deep, and a deeper value would overflow the stack.
  Json manifest =
      Json::parse(text, [](int depth, Json::parse_event_t, const Json&) { return depth <= 64; });
  if (const auto faults = manifest.find("disqualified"); faults != manifest.end()) {
    for (Json& fault : *faults) {
      if (!fault.contains("cause") || !fault["cause"].is_string()) continue;
      fault["cause"] = public_cause(fault["cause"].get<std::string>());
      fault.erase("replay");
    }
  }
  remove_folders(manifest);
  return manifest;
}

std::set<std::string> learners_in(const nlohmann::ordered_json& manifest) {
  std::set<std::string> names;
  for (const auto& name : manifest.value("learners", nlohmann::ordered_json())) {
    if (name.is_string()) names.insert(name.get<std::string>());
  }
  return names;
}

}  // namespace

std::string page_data(const std::filesystem::path& folder, const TableSchemas& known) {
  const SavedManifest manifest = read_manifest(folder, known);
  const nlohmann::ordered_json published = public_manifest(manifest.text);
  std::size_t room = room_for_rows;
  std::size_t weights = 0;
  for (const TableSchema* table : manifest.tables) weights += table->page.weight;

  Combinations combinations(manifest.sweep_keys, folder, manifest.tables);
  ShownPlayers shown;
  nlohmann::json tables = nlohmann::json::array();
  for (const TableSchema* table : manifest.tables) {
    const PagePlan& plan = table->page;
    if (plan.weight == 0) continue;
    nlohmann::json summary;
    if (!plan.orders.empty()) {
      summary = summarise(folder / table->file, plan, combinations, learners_in(published), shown);
    }
    // The room that a table leaves goes to the later ones.
    Subset subset = subset_of(folder, *table, room * plan.weight / weights, shown, combinations);
    room -= std::min(room, subset.bytes);
    weights -= plan.weight;
    tables.push_back(
        nlohmann::json::array({table->file, std::move(summary), std::move(subset.json)}));
  }
  nlohmann::json sweep = combinations.json();
  remove_folders(sweep);
  return script_json(
      {{"manifest", published.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)},
       {"sweep", std::move(sweep)},
       {"tables", std::move(tables)}});
}

void write_page(const std::filesystem::path& folder, const TableSchemas& known) {
  const std::string data = page_data(folder, known);
  const std::string_view page = tourney_page_template;
  const std::string_view mark = "<!--data-->";
  const std::size_t at = page.rfind(mark);
  OutputFile file(folder / page_file);
  file.write(page.substr(0, at));
  file.write(data);
  file.write(page.substr(at + mark.size()));
  file.commit();
}

}  // namespace tourney::host
