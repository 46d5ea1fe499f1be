#include "worker/policy_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <new>
#include <optional>
#include <utility>

#include "model/error.hpp"
#include "worker/wire_policy.hpp"
#include "worker/wire_spec.hpp"

namespace tourney::host {
namespace {

constexpr std::string_view magic = "tourney policies\n";
constexpr std::uint32_t format = 1;
constexpr std::uint64_t word = sizeof(std::uint64_t);

std::shared_ptr<XXH3_state_t> new_checksum() {
  std::shared_ptr<XXH3_state_t> state(XXH3_createState(), XXH3_freeState);
  if (!state) throw std::bad_alloc();
  XXH3_64bits_reset(state.get());
  return state;
}

/// Each read throws DamagedData if it passes the end.
class OpenFile {
 public:
  explicit OpenFile(const std::string& path) : stream_(path, std::ios::binary | std::ios::ate) {
    if (!stream_) throw DamagedData("it cannot be opened");
    size_ = static_cast<std::uint64_t>(stream_.tellg());
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  std::string bytes(std::uint64_t place, std::uint64_t count) {
    if (place > size_ || count > size_ - place) throw DamagedData("it is cut short");
    std::string read(count, '\0');
    stream_.seekg(static_cast<std::streamoff>(place));
    if (!stream_.read(read.data(), std::ssize(read))) throw DamagedData("it cannot be read");
    return read;
  }
  std::uint64_t number(std::uint64_t place) { return unpack<std::uint64_t>(bytes(place, word)); }
  /// The bytes that follow their count.
  std::string counted_bytes(std::uint64_t place) { return bytes(place + word, number(place)); }
  std::uint64_t stated_checksum() { return number(size_ - word); }

 private:
  std::ifstream stream_;
  std::uint64_t size_ = 0;
};

struct StoredPolicy {
  Policy policy;
  std::string reason;
  void serialize(auto& archive) { archive(policy, reason); }
};

PolicyIndex read_index(const std::string& path) {
  OpenFile file(path);
  if (file.bytes(0, magic.size()) != magic)
    throw DamagedData("it lacks a policy file's first line");
  if (const auto found = unpack<std::uint32_t>(file.bytes(magic.size(), sizeof format));
      found != format) {
    throw DamagedData(fmt::format("it has format {}, and this tourney reads {}", found, format));
  }
  constexpr std::uint64_t chunk = 1 << 20;
  const auto checksum = new_checksum();
  const std::uint64_t end = file.size() - word;
  for (std::uint64_t place = 0; place < end; place += chunk) {
    const std::string bytes = file.bytes(place, std::min(chunk, end - place));
    XXH3_64bits_update(checksum.get(), bytes.data(), bytes.size());
  }
  if (XXH3_64bits_digest(checksum.get()) != file.stated_checksum()) {
    throw DamagedData("its checksum is wrong");
  }
  const std::uint64_t index = file.number(end - word);
  return {path, file.stated_checksum(),
          unpack<std::vector<RecordedSide>>(file.bytes(index, end - word - index))};
}

/// Reads the learners of one entrant in one game.
class LearnerReader {
 public:
  explicit LearnerReader(PolicySource source) : source_(std::move(source)) {}

  SavedLearner read(const Game& game, std::size_t seat, std::uint64_t repetition,
                    bool knowledge) try {
    if (!file_) {
      file_.emplace(source_.index.file);
      if (file_->stated_checksum() != source_.index.checksum) throw DamagedData("it was replaced");
    }
    const RecordedSide*& side = sides_[seat];
    if (side == nullptr) side = source_.side_for(game, seat);
    if (side == nullptr || side->repetitions == 0) {
      return {{}, fmt::format("it was not recorded in seat {} of this game", seat), {}, false};
    }
    const std::uint64_t recorded =
        source_.repetition.value_or(repetition + source_.shift) % side->repetitions;
    const std::uint64_t place = file_->number(side->table + recorded * word);
    auto [policy, reason] = unpack<StoredPolicy>(file_->counted_bytes(place));
    return {std::move(policy), std::move(reason),
            knowledge ? file_->counted_bytes(place + word + file_->number(place)) : "",
            !source_.repetition && side->repetitions > 1};
  } catch (const DamagedData& error) {
    throw SpecError(
        fmt::format("{} has changed since this run began: {}", source_.index.file, error.what()));
  }

 private:
  PolicySource source_;
  std::optional<OpenFile> file_;
  std::map<std::size_t, const RecordedSide*> sides_;
};

}  // namespace

PolicyFileWriter::PolicyFileWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)), checksum_(new_checksum()) {
  add(magic);
  add(pack(format));
}

void PolicyFileWriter::add(std::string_view bytes) {
  write_(bytes);
  XXH3_64bits_update(checksum_.get(), bytes.data(), bytes.size());
  size_ += bytes.size();
}

std::uint64_t PolicyFileWriter::add_learner(const FinalPlayer& learner) {
  const std::uint64_t place = size_;
  const std::string policy = pack(StoredPolicy{learner.policy, learner.reason});
  for (const std::string* part : {&policy, &learner.knowledge}) {
    add(pack(std::uint64_t{part->size()}));
    add(*part);
  }
  return place;
}

void PolicyFileWriter::add_side(RecordedSide side, const std::vector<std::uint64_t>& places) {
  side.repetitions = places.size();
  side.table = size_;
  for (const std::uint64_t place : places) add(pack(place));
  sides_.push_back(std::move(side));
}

void PolicyFileWriter::finish() {
  const std::uint64_t index = size_;
  add(pack(sides_));
  add(pack(index));
  write_(pack(std::uint64_t{XXH3_64bits_digest(checksum_.get())}));
}

PolicyIndex read_policy_index(const std::string& folder) {
  namespace fs = std::filesystem;
  const fs::path path = fs::absolute(fs::path(folder) / policy_file);
  std::error_code ignored;
  if (fs::is_regular_file(folder, ignored)) {
    throw DamagedData(fmt::format(
        "{} is a file; give the folder of the run's results, which holds {}", folder, policy_file));
  }
  if (!fs::is_directory(folder, ignored)) {
    throw DamagedData(fmt::format("there is no folder {} (paths start at the spec)",
                                  path.parent_path().lexically_normal().string()));
  }
  if (!fs::is_regular_file(path, ignored)) {
    throw DamagedData(fmt::format(
        "{} has no {}; it must be the finished --out of a run with `record: {{policies: true}}`",
        folder, policy_file));
  }
  try {
    return read_index(path);
  } catch (const DamagedData& error) {
    throw DamagedData(
        fmt::format("{} is damaged, or is not a policy file that this tourney can read: {}",
                    path.lexically_normal().string(), error.what()));
  }
}

void read_from(const PolicySource& source, Lasting& lasting) {
  lasting.source = source.index.checksum;
  lasting.saved = [reader = std::make_shared<LearnerReader>(source)](
                      const Game& game, std::size_t seat, std::uint64_t repetition,
                      bool knowledge) { return reader->read(game, seat, repetition, knowledge); };
}

}  // namespace tourney::host
