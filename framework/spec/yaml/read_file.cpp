#include "spec/yaml/read_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace tourney::host {

std::string read_file(const std::filesystem::path& file, std::size_t limit) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> in(std::fopen(file.c_str(), "rb"), close);
  const auto bytes = std::make_unique_for_overwrite<char[]>(limit + 1);
  const std::size_t size = in ? std::fread(bytes.get(), 1, limit + 1, in.get()) : 0;
  if (!in || std::ferror(in.get()) != 0) throw std::system_error(errno, std::generic_category());
  return {bytes.get(), size};
}

}  // namespace tourney::host
