#include "run/journal/database.hpp"

#include <sqlite3.h>

#include "model/error.hpp"

namespace tourney::host {

std::int64_t Database::Row::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Database::Row::real(int column) const { return sqlite3_column_double(statement_, column); }

std::string_view Database::Row::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  // An absolute path cannot be taken for a URI.
  const std::string path = file.empty() ? file : std::filesystem::absolute(file);
  const int status = sqlite3_open(path.c_str(), &opened);
  connection_.reset(opened);
  check(status);
  // The file is untrusted, so its views and triggers must not run.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Database::check(int status) const {
  switch (status) {
    case SQLITE_OK:
    case SQLITE_DONE:
      return;
    case SQLITE_BUSY:
    case SQLITE_CANTOPEN:
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
    case SQLITE_PERM:
    case SQLITE_READONLY:
      throw DiskUnavailable(sqlite3_errmsg(connection_.get()));
    default:
      throw DamagedData(sqlite3_errmsg(connection_.get()));
  }
}

void Database::run(const char* sql, std::initializer_list<Cell> arguments,
                   const std::function<void(const Row&)>& visit) {
  auto& prepared = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
  if (!prepared) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &made, nullptr));
    prepared.reset(made);
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> use(prepared.get(), sqlite3_reset);
  int place = 0;
  for (const Cell& cell : arguments) {
    ++place;
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
      check(sqlite3_bind_int64(use.get(), place, *integer));
    } else if (const auto* real = std::get_if<double>(&cell)) {
      check(sqlite3_bind_double(use.get(), place, *real));
    } else {
      const auto bytes = std::get<std::string_view>(cell);
      check(sqlite3_bind_blob64(use.get(), place, bytes.data(), bytes.size(), SQLITE_STATIC));
    }
  }
  int status = 0;
  while ((status = sqlite3_step(use.get())) == SQLITE_ROW) {
    if (visit) visit(Row(use.get()));
  }
  check(status);
}

}  // namespace tourney::host
