#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "model/error.hpp"
#include "sample_catalogue.hpp"
#include "spec/document.hpp"

using Texts = std::vector<std::string>;

inline tourney::host::Spec resolve(const std::string& text, const Texts& flags = {}) {
  return tourney::host::Document::parse(text, "s.yaml", flags).resolve(sample_catalogue());
}

inline tourney::host::Tournament tournament_of(const std::string& text, const Texts& flags = {}) {
  return resolve(text, flags).tournaments.at(0);
}

/// The start of a spec, up to the value of `game` on its line 2.
inline const std::string up_to_game = "players: [jal]\ngame: ";

inline tourney::host::Game game_of(const std::string& text) {
  return tournament_of(up_to_game + text).rules.game;
}

inline Texts names_in(const tourney::host::Tournament& tournament) {
  Texts names;
  for (const auto& entrant : *tournament.entrants) names.push_back(entrant.name);
  return names;
}

struct Refusal {
  std::string spec;
  /// How the message starts, and a part of the rest.
  std::string place;
  std::string cause;
  Texts flags{};
};

inline void expect_refusals(const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    std::string message = "it was accepted";
    try {
      resolve(refusal.spec, refusal.flags);
    } catch (const tourney::host::SpecError& error) {
      message = error.what();
    }
    EXPECT_TRUE(message.starts_with(refusal.place + ": ") &&
                message.find(refusal.cause) != std::string::npos)
        << refusal.spec.substr(0, 200) << "\ngave: " << message << "\nnot:  " << refusal.place
        << " ... " << refusal.cause;
  }
}
