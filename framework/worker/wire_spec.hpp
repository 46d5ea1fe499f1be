#pragma once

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

void serialize(auto& archive, Game& game) {
  auto& [name, actions, payoffs, fractions, in_words] = game;
  archive(name, actions, payoffs, fractions, in_words);
}

void serialize(auto& archive, Rules& rules) {
  auto& [game, rounds, lengths, end, min_rounds, noise, opening, window, seed, reveal, record,
         seat_orders] = rules;
  auto& [known_rounds, known_payoffs, known_noise] = reveal;
  auto& [moves, curves, probes, points] = record;
  archive(game, rounds, lengths, end, min_rounds);
  archive(noise, opening, window, seed, seat_orders);
  archive(known_rounds, known_payoffs, known_noise, moves, curves, probes, points);
}

void serialize(auto& archive, ParameterInfo& parameter) {
  auto& [name, help, type, required, fallback, minimum, maximum, choices] = parameter;
  archive(name, help, type, required, fallback, minimum, maximum, choices);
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

void serialize(auto& archive, Inputs& inputs) {
  auto& [bundled, named, game_files, learning, old_journal] = inputs;
  auto& [rounds, needed_by, cut_short, first_cut_short] = learning;
  archive(bundled, named, game_files, rounds, needed_by, cut_short, first_cut_short, old_journal);
}

}  // namespace tourney::host
