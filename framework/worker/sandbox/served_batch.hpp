// The sandbox's side of the pipes.
#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/descriptor.hpp"
#include "plugin/wrapping.hpp"
#include "worker/sandbox/abi_transfer.hpp"

namespace tourney::host::sandbox {

/// Copies of standard input and output. The process ends when the worker closes them.
class Pipes {
 public:
  Pipes();

  [[nodiscard]] int answers() const { return answers_.number(); }
  /// Valid until the next.
  std::string_view next_request();
  std::uint64_t ask_for_key(std::uint32_t lane);
  void explain(const char* reason);
  void answer(tourney_status status, std::string_view body);
  void report_end(AnswerHead::Kind kind, int status);

  /// That of the coming answer.
  AnswerHead head;

 private:
  void send();
  std::size_t receive(void* to, std::size_t most);

  Descriptor requests_;
  Descriptor answers_;
  std::string request_;
  std::string reason_;
  Writer message_;
};

/// Stands in for the worker's `tourney_host`.
class ServedHost {
 public:
  explicit ServedHost(Pipes& pipes);
  ServedHost(const ServedHost&) = delete;
  ServedHost& operator=(const ServedHost&) = delete;
  ~ServedHost() = default;

  tourney_setup read_setup(const tourney_strategy& strategy, Reader& in) const;

  tourney_host abi;
  /// [lane]: those that the worker has given. Clear it when the lanes or the episode change.
  std::vector<std::optional<std::uint64_t>> keys;

 private:
  Pipes& pipes_;
};

/// A real batch, for which the worker has a RemoteBatch.
class ServedBatch {
 public:
  explicit ServedBatch(Pipes& pipes) : pipes_(pipes), host_(pipes) {}
  ServedBatch(const ServedBatch&) = delete;
  ServedBatch& operator=(const ServedBatch&) = delete;
  ~ServedBatch();

  tourney_status create(const tourney_strategy& strategy, Reader& in);
  tourney_status perform(Call call, Reader& in, Writer& out);

 private:
  tourney_status show(bool opening, Reader& in);
  tourney_status act(Reader& in, Writer& out);
  tourney_status describe_table(Reader& in, Writer& out);
  tourney_status probe(Call call, Reader& in, Writer& out);
  tourney_status settle(Call call, Reader& in, Writer& out);
  tourney_status learn(Call call, Reader& in, Writer& out);

  Pipes& pipes_;
  ServedHost host_;
  std::pmr::monotonic_buffer_resource memory_;
  tourney_setup setup_{};
  void* batch_ = nullptr;
  bool created_ = false;
  /// [lane], with spare ones.
  std::vector<std::uint8_t> moves_;
};

}  // namespace tourney::host::sandbox
