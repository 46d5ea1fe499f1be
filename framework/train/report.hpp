#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "output/table.hpp"
#include "train/champion.hpp"
#include "train/pupil.hpp"

namespace tourney::host::train {

inline constexpr const char* champion_file = "champion.yaml";

TableSchemas training_tables();

/// A finished search, as files and text. All that it is given must outlive it.
class TrainingReport {
 public:
  TrainingReport(const Session& session, const Space& space, const FieldObjective& objective,
                 const SearchRecord& record, const Champion& champion)
      : session_(session),
        spec_(session.spec()),
        space_(space),
        cases_(objective.all_cases()),
        record_(record),
        champion_(champion),
        summaries_(spec_, cases_, champion.ceilings) {}

  void write_tables(const std::filesystem::path& folder) const;
  /// Writes champion.yaml.
  void write_spec(const std::filesystem::path& folder) const;
  void print(std::FILE* out, const std::filesystem::path& folder) const;

  /// Such as "average payoff, in the worst tournament of the sweep".
  [[nodiscard]] std::string objective_text() const;
  /// How long the search was, and how many candidates faulted.
  [[nodiscard]] std::vector<std::string> search_sentences() const;
  /// "name: value" for each searched parameter.
  [[nodiscard]] std::vector<std::string> value_lines() const;

 private:
  struct Role {
    const char* name;
    const Contender* contender;
  };
  /// The champion, and those that it is compared with.
  [[nodiscard]] std::vector<Role> roles() const;
  [[nodiscard]] const ParameterInfo& parameter(std::size_t searched) const {
    return searched_parameter(pupil_of(spec_.tournaments.front()), searched);
  }
  void print_scores(std::FILE* out) const;
  void print_ceilings(std::FILE* out) const;

  const Session& session_;
  const Spec& spec_;
  const Space& space_;
  const std::vector<Case>& cases_;
  const SearchRecord& record_;
  const Champion& champion_;
  Summaries summaries_;
};

/// As the files spell it.
const char* part_name(Part part);

}  // namespace tourney::host::train
