// A seat's calls to the learner extension, and its change of player between episodes.
#include <fmt/format.h>
#include <tourney/ext/automaton.h>
#include <tourney/outcome.h>

#include <algorithm>
#include <utility>

#include "match/abi_size.hpp"
#include "match/lasting/policies.hpp"
#include "match/seat.hpp"

namespace tourney::host {

void Seat::choose_member(std::uint64_t episode) {
  episode_ = episode;
  if (episode == 0) created_at_ = 0;
  const Lasting& lasting = seated().lasting();
  const auto members = static_cast<std::uint32_t>(lasting.members.size());
  member_ = members > 0 ? episode % members : 0;
  if (!lasting.at_random) return;
  Lane& lane = lanes_->front();
  lane.random = true;
  // A match's length comes from the pairing's key, which leaves each seat's free for this.
  member_ = tourney_random_below(tourney_random_word(lane.key(number_, Purpose::length), episode),
                                 members);
}

void Seat::start_episode(std::uint64_t episode, std::uint64_t round) {
  choose_member(episode);
  for (tourney_round& shown : rounds_) shown.number = 0;
  if (learner_.start_episode != nullptr && !rotates()) {
    enter();
    return leave(learner_.start_episode(batch_));
  }
  destroy();
  created_at_ = round;
  create(probing_);
}

void Seat::refuse(const std::string& reason) const {
  Fault failure = fault(reason, 0, false);
  failure.refusal = true;
  throw Fault(failure);
}

void Seat::set_up(const std::function<tourney_status()>& call) {
  enter();
  const tourney_status status = call();
  leave(status == TOURNEY_REFUSED ? TOURNEY_OK : status);
  if (status == TOURNEY_REFUSED) refuse(reason_);
}

SavedLearner Seat::saved(std::uint32_t lane, bool knowledge) {
  Lane& match = (*lanes_)[lane];
  SavedLearner learner =
      entrant().lasting().saved(rules_->game, number_, match.repetition, knowledge);
  match.random = match.random || learner.varies;
  return learner;
}

void Seat::refuse_unsaved(const std::string& known_reason) {
  // The file does not say why, but a fresh learner is likely to decline as that one did.
  const void* bytes = nullptr;
  std::uint64_t count = 0;
  if (learner_.save != nullptr) set_up([&] { return learner_.save(batch_, 0, &bytes, &count); });
  refuse(!known_reason.empty() ? known_reason
                               : "that run could not save what it learned; with `learning: false` "
                                 "it needs only its policy");
}

void Seat::create_learner(bool probing) {
  const Lasting& lasting = entrant().lasting();
  enter();
  const auto* offered = entrant().extension<tourney_learner>(TOURNEY_EXT_LEARNER);
  leave();
  if (offered == nullptr) {
    if (lasting.plain()) return create_plugin(probing);
    refuse(
        "`from` and `learning` are for learners, and this strategy offers none of a learner's "
        "functions (docs/reference/plugins/writing-learners.md)");
  }
  learner_ = known_members(*offered);
  if (!lasting.learning && learner_.freeze == nullptr) return create_frozen();

  const bool watched = lasting.learning && rules_->until_stable > 0;
  if (watched && learner_.last_changes == nullptr) {
    refuse("it learns, but does not say when its policy changes, which `until_stable` needs");
  }
  if (lasting.saved && learner_.load == nullptr) {
    refuse("it cannot load what it learned; with `learning: false` it needs only its policy");
  }
  create_plugin(probing);
  for (std::uint32_t lane = 0; lasting.saved && lane < live(); ++lane) {
    const SavedLearner recorded = saved(lane, true);
    const std::string& bytes = recorded.knowledge;
    if (bytes.empty()) refuse_unsaved(recorded.reason);
    set_up([&] { return learner_.load(batch_, lane, bytes.data(), bytes.size()); });
    if (fits(recorded.policy, setup_) && !plays_alike(recorded.policy, policy(lane))) {
      refuse(
          "what it loaded does not give the policy that was recorded. It may save too little, or "
          "learn into a static variable, or its plugin has changed; `tourney check` on the plugin "
          "can tell");
    }
  }
  if (!lasting.learning) set_up([&] { return learner_.freeze(batch_); });
  if (!watched) learner_.last_changes = nullptr;
  if (watched && learner_.watch_changes != nullptr) {
    set_up([&] { return learner_.watch_changes(batch_, rules_->until_stable); });
  }
  if (lasting.saved && learner_.start_episode != nullptr) {
    set_up([&] { return learner_.start_episode(batch_); });
  }
}

void Seat::create_frozen() {
  const bool from_file = entrant().lasting().saved != nullptr;
  if (!from_file) create_plugin(false);
  std::vector<Policy> policies;
  for (std::uint32_t lane = 0; lane < live(); ++lane) {
    if (from_file) {
      SavedLearner learner = saved(lane, false);
      reason_ = learner.reason;
      policies.push_back(std::move(learner.policy));
    } else {
      policies.push_back(policy(lane));
    }
    if (!policies.back()) refuse("it has no policy to freeze: " + reason_);
    if (!fits(policies.back(), setup_)) refuse("its recorded policy does not fit this game");
  }
  destroy();
  frozen_ = std::make_unique<FrozenPlayers>(std::move(policies), setup_);
  stand_in(FrozenPlayers::strategy, frozen_.get());
  learner_ = FrozenPlayers::learner;
}

Policy Seat::policy(std::uint32_t lane) {
  if (frozen_) return frozen_->policy(lane);
  reason_ = "it does not describe its policy";
  if (learner_.describe == nullptr) return {};
  const tourney_policy* described = nullptr;
  enter();
  const tourney_status status = learner_.describe(batch_, lane, &described);
  Policy copy = status == TOURNEY_OK ? copy_of(described, setup_) : Policy{};
  leave(status == TOURNEY_REFUSED ? TOURNEY_OK : status);
  if (status == TOURNEY_OK && !fits(copy, setup_)) {
    throw fault(
        "its policy is malformed: a size, a move or a memory is out of range, or chances do not "
        "add up to 1",
        lane, true);
  }
  return copy;
}

void Seat::raise_to_last_changes(std::uint64_t* changes, std::uint64_t since, std::uint64_t now) {
  if (learner_.last_changes == nullptr) return;
  changes_.reset(live());
  enter();
  leave(learner_.last_changes(batch_, live(), changes_.row()));
  for (std::uint32_t lane = 0; lane < live(); ++lane) {
    // A learner that was created again has changed by forgetting.
    const std::uint64_t change = created_at_ + changes_[lane];
    if (change <= changes[lane]) continue;
    if (change < since || change > now) {
      throw fault(fmt::format("it reported that its policy last changed in round {}, which is {}",
                              change, change > now ? "still to come" : "before it was last asked"),
                  lane, true);
    }
    changes[lane] = change;
  }
}

void Seat::set_table(std::shared_ptr<const Automaton> table) {
  table_ = std::move(table);
  follower_.reset();
  if (table_ && table_->states > 0) follower_.emplace(*table_, setup_);
}

void Seat::follow_table(std::size_t parity, bool opening) {
  for (std::uint32_t lane = 0; follower_ && lane < live(); ++lane) {
    const std::uint8_t* const next = rounds_[parity].next_state;
    const std::size_t state = table_->by_game_state && next != nullptr ? next[lane] : 0;
    follower_->follow(lane, opening ? TOURNEY_OPENING_ROUND : choices_[parity][lane],
                      state * setup_.outcomes + tourney_outcome_of(setup_.actions, setup_.players,
                                                                   moves_[parity].data(), lane));
  }
}

FinalPlayer Seat::final_player(std::uint32_t lane) {
  if (table_) {
    if (!follower_) return {.reason = table_->reason};
    if (follower_->states(lane).empty()) return {.reason = "its moves did not follow its table"};
    return {.table = table_, .table_states = follower_->states(lane)};
  }
  FinalPlayer player{.learner = true, .policy = policy(lane)};
  if (!player.policy) player.reason = reason_;
  if (rules_->record.knowledge && learner_.save != nullptr) {
    const void* bytes = nullptr;
    std::uint64_t count = 0;
    enter();
    const tourney_status status = learner_.save(batch_, lane, &bytes, &count);
    if (status == TOURNEY_OK && count > 0)
      player.knowledge.assign(static_cast<const char*>(bytes), count);
    leave(status == TOURNEY_REFUSED ? TOURNEY_OK : status);
  }
  return player;
}

}  // namespace tourney::host
