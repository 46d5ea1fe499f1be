// Deep copies of the ABI's structs. `codec` is a Writer, which leaves the struct alone, or a
// Reader, which fills it. A new member of the ABI goes here too.
#pragma once

#include <tourney/abi.h>
#include <tourney/ext/automaton.h>
#include <tourney/ext/learner.h>
#include <tourney/ext/structure.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "match/abi_size.hpp"
#include "worker/sandbox/messages.hpp"

namespace tourney::host::sandbox {

void transfer(auto& codec, tourney_value& value) {
  codec.values(value.integer, value.real);
  codec.text(value.text);
}

void transfer_values(auto& codec, const tourney_value*& values, std::uint32_t count) {
  codec.each(values, count, [&](tourney_value& value, std::size_t) { transfer(codec, value); });
}

void transfer_texts(auto& codec, const char* const*& texts, std::size_t count) {
  codec.each(texts, count, [&](const char*& text, std::size_t) { codec.text(text); });
}

template <class T>
void transfer_rows(auto& codec, const T* const*& rows, std::size_t count, std::size_t length) {
  codec.each(rows, count, [&](const T*& row, std::size_t) { codec.array(row, length); });
}

void transfer(auto& codec, tourney_parameter& parameter) {
  parameter.size = sizeof parameter;
  codec.values(parameter.type, parameter.flags, parameter.minimum, parameter.maximum);
  for (const char** text : {&parameter.name, &parameter.help, &parameter.choices})
    codec.text(*text);
  transfer(codec, parameter.fallback);
}

/// All but its parameters and functions.
void transfer(auto& codec, tourney_strategy& strategy) {
  strategy.size = sizeof strategy;
  codec.values(strategy.needs, strategy.handles, strategy.parameter_count);
  for (const char** text :
       {&strategy.id, &strategy.summary, &strategy.source, &strategy.tags, &strategy.aliases}) {
    codec.text(*text);
  }
}

/// All but its host. Its strategy must be set.
void transfer(auto& codec, tourney_setup& s) {
  s.size = sizeof s;
  codec.values(s.lanes, s.seat, s.players, s.outcomes, s.probing, s.rounds, s.noise, s.states,
               s.start_state, s.traits, s.lowest_reward, s.highest_reward, s.perception_noise,
               s.vector_bits, s.one_pairing);
  const tourney_value* previous = nullptr;
  codec.each(s.parameters, s.lanes, [&](const tourney_value*& values, std::size_t lane) {
    bool same = lane > 0 && values == previous;
    codec.values(same);
    if (!same) transfer_values(codec, values, s.strategy->parameter_count);
    previous = values = same ? previous : values;
  });
  codec.array(s.actions, s.players);
  codec.each(s.action_names, s.players, [&](const char* const*& names, std::size_t player) {
    transfer_texts(codec, names, s.actions[player]);
  });
  const std::size_t cells = std::size_t{s.states} * s.outcomes;
  codec.array(s.payoffs, s.outcomes);
  transfer_rows(codec, s.all_payoffs, s.players, s.outcomes);
  transfer_texts(codec, s.state_names, s.states);
  codec.array(s.movers, s.states);
  codec.array(s.state_payoffs, cells);
  transfer_rows(codec, s.all_state_payoffs, s.players, cells);
  codec.array(s.mean_payoffs, std::size_t{s.states} * s.actions[0]);
}

void transfer(auto& codec, tourney_round& round, const tourney_setup& setup) {
  round.size = sizeof round;
  codec.values(round.lanes, round.number);
  codec.array(round.intended, round.lanes);
  transfer_rows(codec, round.moves, setup.players, round.lanes);
  codec.array(round.state, round.lanes);
  codec.array(round.next_state, round.lanes);
  codec.array(round.reward, round.lanes);
}

void transfer(auto& codec, tourney_table& table, const tourney_setup& setup) {
  table.size = sizeof table;
  codec.values(table.states, table.edge_count, table.by_game_state);
  codec.array(table.moves, std::size_t{table.states} * setup.actions[0]);
  codec.array(table.edges, table.edge_count);
}

/// Leaves one that is too large without its arrays, and the host then rejects it for its size.
void transfer(auto& codec, tourney_policy& policy, const tourney_setup& setup) {
  policy.size = sizeof policy;
  codec.values(policy.memories, policy.states, policy.present, policy.symbols);
  const std::size_t situations = std::size_t{policy.memories} * policy.states;
  if (situations > UINT32_MAX) return;
  codec.array(policy.choices, situations);
  const std::size_t mixed =
      policy.choices == nullptr
          ? situations
          : std::count(policy.choices, policy.choices + situations, TOURNEY_MIXED_MOVE);
  codec.array(policy.chances, mixed * setup.actions[0]);
  codec.array(policy.next, situations * setup.outcomes);
  if (policy.next != nullptr) return;
  codec.array(policy.symbol_of, std::size_t{policy.states} * setup.outcomes);
}

void transfer(auto& codec, tourney_shape& shape) {
  codec.values(shape.kind, shape.length, shape.minimum, shape.maximum, shape.sees_own_move);
  codec.text(shape.moves);
}

/// Visits each function of the learner extension, with the Call that stands for it.
void each_learner_function(const auto& visit) {
  visit(Call::start_episode, &tourney_learner::start_episode);
  visit(Call::watch_changes, &tourney_learner::watch_changes);
  visit(Call::last_changes, &tourney_learner::last_changes);
  visit(Call::describe_policy, &tourney_learner::describe);
  visit(Call::freeze, &tourney_learner::freeze);
  visit(Call::save, &tourney_learner::save);
  visit(Call::load_lane, &tourney_learner::load);
}

static_assert(sizeof(tourney_setup) == 184 && sizeof(tourney_round) == 56 &&
                  sizeof(tourney_strategy) == 136,
              "transfer the ABI's new member");

}  // namespace tourney::host::sandbox
