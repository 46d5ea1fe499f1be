#include "mpi/shared_search.hpp"

#include <cereal/types/optional.hpp>
#include <deque>

#include "cli/training.hpp"
#include "mpi/cluster.hpp"
#include "train/pupil.hpp"

namespace tourney::host::mpi {
namespace {

using train::Measurement;

/// A rank's part of a request. An order without one abandons the order before it.
struct Order {
  std::optional<train::Request> request;
  bool last = false;
  void serialize(auto& archive) { archive(request, last); }
};

/// The ranks, as rank 0 sees them. Each answers every request, if only to say that it gave it up.
class Ranks {
 public:
  Ranks(Mailbox& mailbox, train::Objective& own) : mailbox_(mailbox), own_(own) {}

  std::optional<Measurement> measure(const train::Request& request,
                                     const train::KeepGoing& keep_going) {
    const std::vector<train::Request> parts = split(request, mailbox_.ranks());
    std::vector<Measurement> measured(parts.size());
    std::size_t awaited = parts.size() - 1;
    for (std::size_t rank = 1; rank < parts.size(); ++rank)
      mailbox_.send(rank, pack(Order{parts[rank]}));
    bool wanted = true;
    const auto collect = [&] {
      for (const Letter& letter : mailbox_.receive()) {
        auto answer = unpack<std::optional<Measurement>>(letter.bytes);
        if (answer) measured[letter.rank] = std::move(*answer);
        --awaited;
      }
      if (wanted && !keep_going()) {
        wanted = false;
        tell_all({});
      }
      return wanted;
    };
    if (auto own = own_.measure(parts.front(), collect)) measured.front() = std::move(*own);
    collect();
    while (awaited > 0) {
      sleep_briefly();
      collect();
    }
    if (!wanted) return std::nullopt;
    return join(request, mailbox_.ranks(), measured);
  }

  void dismiss() {
    tell_all({std::nullopt, true});
    mailbox_.close();
  }

 private:
  void tell_all(const Order& order) {
    for (int rank = 1; rank < mailbox_.ranks(); ++rank) mailbox_.send(rank, pack(order));
  }

  Mailbox& mailbox_;
  train::Objective& own_;
};

}  // namespace

cli::Status lead_search(Mailbox& mailbox, Session& session, const cli::Arguments& arguments) {
  admit_ranks(mailbox, session);
  const train::Space space = train::space_of(session);
  train::FieldObjective objective = cli::objective_of(session, arguments);
  Ranks ranks(mailbox, objective);
  return cli::train_into(session, arguments, space, objective,
                         std::bind_front(&Ranks::measure, &ranks), [&] { ranks.dismiss(); });
}

void follow_search(Mailbox& mailbox, Session& session, const cli::Arguments& arguments) {
  greet(mailbox, session);
  std::deque<Order> orders;
  const auto no_news = [&] {
    for (const Letter& letter : mailbox.receive()) orders.push_back(unpack<Order>(letter.bytes));
    return orders.empty();
  };
  // False at the last order.
  const auto await_request = [&] {
    for (;; orders.pop_front()) {
      while (no_news()) sleep_briefly();
      if (orders.front().request || orders.front().last) return orders.front().request.has_value();
    }
  };
  // Rank 0 alone reports a spec that cannot be trained, and then sends no request.
  if (!await_request()) return mailbox.close();
  train::FieldObjective objective = cli::objective_of(session, arguments);
  do {
    const train::Request request = orders.front().request.value();
    orders.pop_front();
    mailbox.send(0, pack(objective.measure(request, no_news)));
  } while (await_request());
  mailbox.close();
}

}  // namespace tourney::host::mpi
