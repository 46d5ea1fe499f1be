#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace tourney::host {

/// One SQLite connection. Every failure throws DiskUnavailable or DamagedData.
class Database {
 public:
  using Cell = std::variant<std::int64_t, double, std::string_view>;

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  /// An empty path gives a temporary database.
  explicit Database(const std::filesystem::path& file);

  /// Runs one statement, which must be a literal: it is prepared once, by its address.
  void run(const char* sql, std::initializer_list<Cell> arguments = {},
           const std::function<void(const Row&)>& visit = {});

 private:
  void check(int status) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace tourney::host
