// The calls that a seat makes only in a society.
#include "match/seat.hpp"

namespace tourney::host {

void Seat::keep_stream_keys() {
  kept_keys_.reset(live(), 2);
  for (std::uint32_t lane = 0; lane < live(); ++lane) {
    kept_keys_[lane] = ~(*lanes_)[lane].key(number_, Purpose::player);
  }
  host_.stream_key = [](void* context, std::uint32_t lane) -> std::uint64_t {
    const Seat& seat = *static_cast<const Seat*>(context);
    return lane < seat.live() ? Streams::in_episode(~seat.kept_keys_[lane], seat.episode_) : 0;
  };
  enter();
  meetings_ = entrant().extension<tourney_meetings>(TOURNEY_EXT_MEETINGS);
  leave();
}

bool Seat::start_meeting(std::uint64_t meeting, std::span<const std::uint32_t> resting,
                         const kernels::Kernels& kernels) {
  if (meetings_ == nullptr || !keeps_learning() || rotates()) return false;
  episode_ = meeting;
  for (tourney_round& shown : rounds_) shown.number = 0;
  // This is `Streams::in_episode`, for any episode but the first.
  std::uint64_t* const keys = kept_keys_.row(1);
  kernels.draw_words(kept_keys_.row(), live(), meeting, keys);
  enter();
  const tourney_status status =
      meetings_->start(batch_, keys, resting.data(), static_cast<std::uint32_t>(resting.size()));
  if (status == TOURNEY_REFUSED) {
    meetings_ = nullptr;
    reason_.clear();
  }
  leave(meetings_ == nullptr ? TOURNEY_OK : status);
  return meetings_ != nullptr;
}

void Seat::end_meeting() {
  enter();
  leave(meetings_->end(batch_));
}

void Seat::save(std::uint32_t lane, std::string& knowledge) {
  if (learner_.save == nullptr || learner_.load == nullptr) {
    refuse(
        "it cannot save and load what it has learned, which an agent needs to sit out a meeting in "
        "which it has no partner");
  }
  const void* bytes = nullptr;
  std::uint64_t count = 0;
  enter();
  const tourney_status status = learner_.save(batch_, lane, &bytes, &count);
  if (status == TOURNEY_OK) knowledge.assign(static_cast<const char*>(bytes), count);
  leave(status);
}

void Seat::restore(std::uint32_t lane, const std::string& knowledge) {
  enter();
  leave(learner_.load(batch_, lane, knowledge.data(), knowledge.size()));
}

}  // namespace tourney::host
