#pragma once

#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>

#include "model/catalogue.hpp"
#include "model/inputs.hpp"
#include "model/rules.hpp"
#include "worker/wire.hpp"

/// The parts of a spec on the wire. Binding every member makes a forgotten one a compile error.
namespace tourney::host {

void serialize(auto& archive, Value& value) {
  auto& [integer, real, text] = value;
  archive(integer, real, text);
}

void serialize(auto& archive, Fraction& fraction) {
  archive(fraction.numerator, fraction.denominator);
}

void serialize(auto& archive, GameState& state) { archive(state.name, state.movers); }
void serialize(auto& archive, Shock& shock) { archive(shock.name, shock.chance); }
void serialize(auto& archive, Transition& to) { archive(to.state, to.chance); }
void serialize(auto& archive, Signals& signals) { archive(signals.names, signals.by_event); }

void serialize(auto& archive, Game& game) {
  auto& [name, actions, payoffs, fractions, in_words, states, start, next, shocks, signals,
         competitive, monopoly] = game;
  archive(name, actions, payoffs, fractions, in_words);
  archive(states, start, next, shocks, signals, competitive, monopoly);
}

void serialize(auto& archive, Society& society) {
  auto& [members, network, all_neighbours] = society;
  auto& [shape, neighbours, rewiring, edges, types, placings] = network;
  archive(members, all_neighbours, shape, neighbours, rewiring, edges, types, placings);
}

void serialize(auto& archive, Rules& rules) {
  auto& [game, rounds, lengths, end, min_rounds, noise, opening, window, seed, reveal, record,
         seat_orders, perception, episodes, until_stable, society] = rules;
  auto& [known_rounds, known_payoffs, known_noise] = reveal;
  auto& [moves, curves, probes, points, matches, policies, knowledge] = record;
  archive(game, rounds, lengths, end, min_rounds);
  archive(noise, opening, window, seed, seat_orders, perception);
  archive(known_rounds, known_payoffs, known_noise, moves, curves, probes, points);
  archive(episodes, until_stable, matches, policies, knowledge, society);
}

void serialize(auto& archive, ParameterInfo& parameter) {
  auto& [name, help, type, required, fallback, minimum, maximum, choices, omit_default] = parameter;
  // Journals store this struct, so both flags share the byte that has always held `required`.
  auto flags = static_cast<std::uint8_t>((required ? 1U : 0U) | (omit_default ? 2U : 0U));
  archive(name, help, type, flags, fallback, minimum, maximum, choices);
  if constexpr (std::remove_reference_t<decltype(archive)>::is_loading::value) {
    required = (flags & 1U) != 0;
    omit_default = (flags & 2U) != 0;
  }
}

void serialize(auto& archive, StrategyInfo& strategy) {
  auto& [id, summary, source, tags, aliases, needs, parameters, plugin, hash] = strategy;
  std::string file = plugin.string();
  archive(id, summary, source, tags, aliases, needs, parameters, file, hash);
  if (file != plugin.native()) plugin = file;
}

void serialize(auto& archive, LearningTime::Explorer& explorer) {
  archive(explorer.entrant, explorer.rounds);
}

void serialize(auto& archive, RecordedSide& side) {
  auto& [player, opponent, seat, sweep, strategy, parameters, game, game_name, knowledge,
         repetitions, table] = side;
  archive(player, opponent, seat, sweep, strategy, parameters, game, game_name, knowledge);
  archive(repetitions, table);
}

void serialize(auto& archive, PolicyIndex& index) {
  auto& [file, checksum, sides] = index;
  archive(file, checksum, sides);
}

void serialize(auto& archive, PolicySource& source) {
  auto& [index, repetition, shift] = source;
  archive(index, repetition, shift);
}

/// Leaves out the policy files and the entries, which a journal keeps in records of their own.
void serialize(auto& archive, Inputs& inputs) {
  auto& [bundled, named, game_files, learning, old_journal, policy_files, read_policies, entries] =
      inputs;
  auto& [rounds, needed_by, cut_short, first_cut_short] = learning;
  archive(bundled, named, game_files, rounds, needed_by, cut_short, first_cut_short, old_journal);
}

}  // namespace tourney::host
