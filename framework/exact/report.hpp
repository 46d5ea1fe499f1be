#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "exact/regret.hpp"
#include "model/spec.hpp"
#include "output/table.hpp"
#include "solver/exact.hpp"

namespace tourney::host {

/// One side of a pairing, with its regret: NaN without a best response to the opponent.
struct ExactRow {
  ExactSide figures;
  double regret = 0;
};

/// The share of a side's rounds that are played in one state of the game.
struct StateShare {
  std::string state;
  double share = 0;
};

extern const Table<ExactPlayer> responses_table;
extern const Table<ExactRow> exact_pairings_table;
extern const Table<StateShare> exact_states_table;
extern const Table<Regret> regret_table;
extern const Table<std::string> not_analysed_table;

inline TableSchemas exact_tables() {
  return {&responses_table, &exact_pairings_table, &exact_states_table, &regret_table,
          &not_analysed_table};
}

/// What `analyse` found, as the rows that its files and the terminal share.
class ExactReport {
 public:
  /// The arguments must outlive it. The lists have an entry for each tournament.
  ExactReport(const Spec& spec, const std::vector<Exact>& exact,
              const std::vector<std::vector<Regret>>& regrets);

  void write_tables(const std::filesystem::path& folder) const;
  void print(std::FILE* out) const;

 private:
  /// Whom a row is about. `opponent` is empty for a player alone.
  struct Subject {
    std::size_t tournament;
    std::string player;
    std::string opponent;
    std::size_t seat;
  };
  template <class Row>
  using Visit = std::function<void(const Subject&, const Row&)>;

  void each_response(bool best_first, const Visit<ExactPlayer>& visit) const;
  void each_side(const Visit<ExactRow>& visit) const;
  void each_state(const Visit<StateShare>& visit) const;
  void each_regret(const Visit<Regret>& visit) const;
  void each_not_analysed(const Visit<std::string>& visit) const;
  [[nodiscard]] ExactRow side(std::size_t tournament, const ExactPairing& pairing,
                              std::size_t seat) const;
  [[nodiscard]] Subject subject(std::size_t tournament, const Pairing& members,
                                std::size_t seat) const;
  [[nodiscard]] Subject subject(std::size_t tournament, const ExactPlayer& player) const;
  [[nodiscard]] bool listed(const ExactPlayer& player) const;
  [[nodiscard]] bool listed(const Pairing& members, std::size_t seat) const;

  void print_responses(std::FILE* out) const;
  void print_pairings(std::FILE* out) const;
  void print_states(std::FILE* out) const;
  void print_regrets(std::FILE* out) const;
  void print_not_analysed(std::FILE* out) const;
  [[nodiscard]] std::string player_label(const Subject& subject) const;

  const Spec& spec_;
  const std::vector<Exact>& exact_;
  const std::vector<std::vector<Regret>>& regrets_;
  bool by_seat_;
};

}  // namespace tourney::host
