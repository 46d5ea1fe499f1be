#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <span>

#include "model/suite.hpp"
#include "model/text/names.hpp"
#include "model/text/printable.hpp"
#include "output/output_file.hpp"
#include "output/wording.hpp"
#include "spec/document.hpp"
#include "spec/parameter.hpp"
#include "spec/training/trained_spec.hpp"
#include "train/report.hpp"

namespace tourney::host::train {
namespace {

/// A map with a line for each state, which a spec reads as the same text.
NodePtr machine_node(const std::string& text, const SpecLocation& location) {
  std::vector<std::string> states;
  boost::split(states, text, [](char c) { return c == ';'; });
  NodePtr map = Node::empty_map(location);
  for (const std::string& state : states) {
    const std::vector<std::string> words = words_of(state);
    std::vector<NodePtr> row;
    for (const std::string& word : std::span(words).subspan(1))
      row.push_back(Node::scalar(word, location));
    map = map->with(words.front(), Node::list(std::move(row), location));
  }
  return map;
}

}  // namespace

void TrainingReport::write_spec(const std::filesystem::path& folder) const {
  const Tournament& first = spec_.tournaments.front();
  const SpecLocation location{std::make_shared<std::string>(champion_file)};
  FoundValues found;
  for (std::size_t i = 0; i < champion_.values.size(); ++i) {
    const std::string text = value_text(champion_.values[i], parameter(i));
    found[parameter(i).name] = {
        space_.is_machine(i) ? machine_node(text, location) : Node::scalar(text, location),
        pupil_of(first).searched->all[i].kind == SearchedParameter::Kind::structure};
  }
  NodePtr spec =
      Document::parse(session_.text(), session_.file(), session_.overrides()).with_overrides();
  // The default length depends on the parameters of a learner, so it could change with them.
  if (std::all_of(spec_.tournaments.begin(), spec_.tournaments.end(),
                  [](const Tournament& tournament) { return tournament.default_rounds; })) {
    spec = spec->with("rounds", Node::scalar(std::to_string(first.rules.rounds), location));
  }
  OutputFile file(folder / champion_file);
  file.write(fmt::format(
      "# How does {} play, as `tourney train` found it for {}?\n# It took {} from seed {}, for "
      "{}.\n",
      printable(champion_.judged.name), printable(spec_.name),
      counted(record_.latest.evaluations, "evaluation"), typed_seed(spec_, first),
      objective_text()));
  file.write(trained_spec(spec, found, absolute(session_.file()).parent_path()));
  file.commit();
}

}  // namespace tourney::host::train
