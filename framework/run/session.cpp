#include "run/session.hpp"

#include <algorithm>
#include <map>

#include "model/contest/program.hpp"
#include "model/error.hpp"
#include "run/entries/entries.hpp"
#include "run/learning_time.hpp"
#include "run/policy_trial.hpp"
#include "run/validation.hpp"
#include "worker/discovery.hpp"
#include "worker/policy_file.hpp"

namespace tourney::host {
namespace {

/// An error also lists the disqualified files, since their absence may be its cause.
Spec resolve(const Document& document, const Catalogue& catalogue, const Inputs& inputs) try {
  return document.resolve(catalogue, inputs);
} catch (const SpecError& error) {
  if (inputs.entries.faults.empty()) throw;
  throw SpecError(error.what() + ("\n" + faulty_files_text(inputs.entries)));
}

}  // namespace

Session::Session(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 unsigned jobs, Searches searches)
    : Session(Document::load(file, overrides), file, overrides, jobs, searches) {}

Session::Session(const Document& document, std::filesystem::path file,
                 std::vector<std::string> overrides, unsigned jobs, Searches searches)
    : Session(document, jobs) {
  read(document, std::move(file), std::move(overrides), searches);
}

Session::Session(const Document& document, unsigned jobs)
    : plugins_(document.plugin_files(), document.provided_ids()), pool_(plugins_, jobs) {
  pool_.set_budget(document.budget());
  for (const Program& program : document.programs()) plugins_.add_program(program);
  entries_ = document.entry_files();
  plugins_.add_entries(entries_);
  for (const auto& [plugin, data] : document.plugin_data()) plugins_.add_data(plugin, data);
  if (document.isolates()) plugins_.isolate({document.folder(), std::filesystem::current_path()});
  pool_.warm_up();
  catalogue_ = discover(plugins_, pool_, &entries_);
}

void Session::read(const Document& document, std::filesystem::path file,
                   std::vector<std::string> overrides, Searches searches) {
  const auto exposed = [](const Source& s) { return !s.bundled && !s.provided && !s.isolated; };
  if (document.isolates() &&
      std::any_of(plugins_.sources().begin(), plugins_.sources().end(), exposed)) {
    throw SpecError("`isolate: true` cannot use workers that were started without it");
  }
  file_ = std::move(file);
  text_ = document.text();
  overrides_ = std::move(overrides);
  Inputs inputs;
  inputs.read_policies = read_policy_index;
  for (const Source& source : plugins_.sources()) {
    if (source.bundled) {
      inputs.bundled_plugins.push_back(source.name);
    } else if (source.named && !source.provided && !source.entry && source.command.empty()) {
      inputs.named_plugins.push_back(source.name);
    }
  }
  inputs.entries = entries_;
  spec_ = resolve(document, catalogue_, inputs);
  const auto disqualify = [&](std::map<std::string, std::string> faults) {
    if (faults.empty()) return;
    spec_.inputs.entries.faults.merge(faults);
    spec_ = resolve(document, catalogue_, spec_.inputs);
  };
  if (is_contest(spec_)) disqualify(entries_that_refuse(spec_, pool_));
  if (searches == Searches::refused) refuse_searches(spec_);
  spec_.inputs.learning = learning_time(spec_, pool_);
  if (spec_.inputs.learning.rounds > 0) spec_ = document.resolve(catalogue_, spec_.inputs);
  validate_entrants(spec_, pool_);
  require_learner(spec_, pool_);
  disqualify(refuse_hidden_histories(spec_, plugins_, document.budget()));
}

}  // namespace tourney::host
