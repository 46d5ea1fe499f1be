#include "forecaster/guesser.hpp"

#include <tourney/random.h>

#include <algorithm>

namespace forecaster {
namespace {

constexpr float long_memory = 0.9999F;
constexpr float short_memory = 0.8F;
/// The memories of the counts that have no context.
constexpr std::array plain_memories = {long_memory, 0.98F, 0.9F, 0.7F};
constexpr int highest_order = 3;
constexpr int highest_short_order = 2;
/// Each of the last `lags` rounds is a pattern too: that it will be played again.
constexpr int lags = 2;
constexpr int steps_ahead = 3;
constexpr int guesses_per_pattern = 1 + 2 * steps_ahead;

/// The history holds from this many rounds to twice as many.
constexpr std::size_t window = 1024;
constexpr std::uint64_t most_cells = 1 << 15;
constexpr std::uint64_t fewest_rows = 16;

void add_guesses(std::vector<int>& guesses, const Replies& replies, int plain, int outwitting,
                 int countering) {
  guesses.push_back(plain);
  for (int step = 0; step < steps_ahead; ++step) {
    guesses.push_back(outwitting);
    guesses.push_back(countering);
    outwitting = replies.outwit(outwitting);
    countering = replies.outwit(countering);
  }
}

void add_no_guesses(std::vector<int>& guesses) {
  guesses.insert(guesses.end(), guesses_per_pattern, Guesser::no_guess);
}

}  // namespace

int Guesser::count() {
  const int counts = plain_memories.size() + views * (highest_order + highest_short_order);
  return guesses_per_pattern * (counts + views + lags);
}

std::vector<Guesser::Counts> Guesser::empty_counts(const tourney::Setup& setup) {
  const std::array symbols = {setup.actions(), setup.replies(), setup.outcomes()};
  const std::uint64_t most_rows =
      std::max(most_cells / (setup.actions() + setup.replies()), fewest_rows);
  std::vector<Counts> all;
  const auto add = [&](View view, int order, float retained) {
    std::uint64_t contexts = setup.states();
    for (int round = 0; round < order; ++round) contexts *= symbols[view];
    all.push_back({view, order, retained, contexts > most_rows, std::min(contexts, most_rows)});
  };
  for (const float retained : plain_memories) add(both, 0, retained);
  for (const View view : {own, others, both}) {
    for (int order = 1; order <= highest_order; ++order) add(view, order, long_memory);
    for (int order = 1; order <= highest_short_order; ++order) add(view, order, short_memory);
  }
  return all;
}

std::uint64_t Guesser::footprint(const tourney::Setup& setup) {
  std::uint64_t rows = 0;
  for (const Counts& counts : empty_counts(setup)) rows += counts.rows;
  return rows * (setup.actions() + setup.replies()) * sizeof(float) +
         4 * window * views * sizeof(std::uint16_t);
}

Guesser::Guesser(const tourney::Setup& setup)
    : actions_(setup.actions()), replies_(setup.replies()), counts_(empty_counts(setup)) {
  for (Counts& counts : counts_) counts.cells.resize(counts.rows * (actions_ + replies_));
}

std::span<float> Guesser::row_of(Counts& counts) const {
  const std::size_t width = actions_ + replies_;
  return std::span(counts.cells).subspan(counts.row * width, width);
}

void Guesser::guess(int state, const Replies& replies, std::vector<int>& guesses) {
  guesses.clear();
  const std::array symbols = {actions_, replies_, actions_ * replies_};
  const auto played = static_cast<int>(histories_[own].rounds.size());
  for (Counts& counts : counts_) {
    std::uint64_t context = state;
    for (int back = 1; back <= counts.order; ++back) {
      const int symbol = back <= played ? histories_[counts.view].rounds[played - back] : 0;
      context = context * symbols[counts.view] + symbol;
    }
    counts.row = counts.hashed ? tourney_random_mix(context) % counts.rows : context;
    const std::span<const float> mine = row_of(counts).first(actions_);
    const std::span<const float> theirs = row_of(counts).last(replies_);
    const int likeliest = first_best(replies_, [&](int move) { return theirs[move]; });
    if (theirs[likeliest] == 0) {
      add_no_guesses(guesses);
    } else {
      add_guesses(guesses, replies, likeliest, replies.outwit(theirs), replies.counter(mine));
    }
  }

  const auto repeat = [&](int round) {
    if (round < 0) return add_no_guesses(guesses);
    const int theirs = histories_[others].rounds[round];
    add_guesses(guesses, replies, theirs, replies.outwit(theirs),
                replies.counter(histories_[own].rounds[round]));
  };
  for (const History& history : histories_) repeat(history.sequel);
  for (int back = 1; back <= lags; ++back) repeat(played - back);
}

void Guesser::learn(const tourney::Round& last) {
  for (Counts& counts : counts_) {
    const std::span<float> row = row_of(counts);
    // A tiny count is dropped, since it would shrink into slow subnormal numbers.
    for (float& count : row) count = count > 1e-6F ? count * counts.retained : 0;
    ++row[last.own()];
    ++row[actions_ + last.others()];
  }
}

void Guesser::History::add(int symbol) {
  if (rounds.size() == 2 * window) {
    rounds.erase(rounds.begin(), rounds.begin() + window);
    agreement.erase(agreement.begin(), agreement.begin() + window);
  }
  // Each agreement moves on by a round, and grows if that round is like the new one.
  agreement.insert(agreement.begin(), 0);
  const auto latest = static_cast<std::uint16_t>(symbol);
  std::uint16_t longest = 0;
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    // A product, since the compiler would not vectorise a choice.
    const int grown = std::min<std::uint16_t>(agreement[round], window) + 1;
    const auto now = static_cast<std::uint16_t>(grown * static_cast<int>(rounds[round] == latest));
    agreement[round] = now;
    longest = now > longest ? now : longest;
  }
  const auto found = std::find(agreement.rbegin() + 1, agreement.rend(), longest);
  sequel = longest > 0 ? static_cast<int>(agreement.rend() - found) : no_guess;
  rounds.push_back(latest);
}

void Guesser::add_to_history(const tourney::Round& last) {
  histories_[own].add(last.own());
  histories_[others].add(last.others());
  histories_[both].add(last.outcome());
}

void Guesser::clear_history() { histories_ = {}; }

void Guesser::learned(tourney::Archive& archive) {
  for (Counts& counts : counts_) archive(counts.cells);
}

}  // namespace forecaster
