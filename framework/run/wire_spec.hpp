#pragma once

#include "run/wire.hpp"
#include "spec/catalogue.hpp"
#include "spec/rules.hpp"

/// The parts of a spec on the wire. Binding every member makes a forgotten one a compile error.
namespace tourney::spec {

void serialize(auto& archive, Value& value) {
  auto& [integer, real, text] = value;
  archive(integer, real, text);
}

void serialize(auto& archive, Rules& rules) {
  auto& [game, rounds, lengths, end, min_rounds, noise, opening, window, seed, reveal, record,
         seatings] = rules;
  auto& [name, actions, payoffs] = game;
  auto& [known_rounds, known_payoffs, known_noise] = reveal;
  auto& [moves, curves, probes, points] = record;
  archive(name, actions, payoffs, rounds, lengths, end, min_rounds);
  archive(noise, opening, window, seed, seatings);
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

}  // namespace tourney::spec
