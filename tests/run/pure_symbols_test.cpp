#include "run/reuse/pure_symbols.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "plugin/guard/library_copy.hpp"
#include "support/places.hpp"

namespace {

using namespace tourney::host;

// A run takes this on trust.
TEST(PureSymbols, AreAllThatTheBundledPluginsImport) {
  for (const auto& file : std::filesystem::directory_iterator(support::bundled_plugin_dir())) {
    if (file.path().extension() != ".so") continue;
    for (const auto& [address, symbol] : LibraryImage(file.path(), file.path()).imports) {
      EXPECT_TRUE(is_pure_symbol(symbol)) << file.path() << " imports " << symbol;
    }
  }
}

TEST(PureSymbols, IncludeTheFormsThatHeadersChoose) {
  for (const char* symbol : {"expf", "__memcpy_chk", "__isoc23_strtol", "__stack_chk_fail",
                             "_ZSt4cerr", "_ZTIi", "_ZNSolsEi", "__pthread_key_create"}) {
    EXPECT_TRUE(is_pure_symbol(symbol)) << symbol;
  }
}

TEST(PureSymbols, LeaveOutFilesTheEnvironmentAndOtherLibraries) {
  for (const char* symbol : {"",
                             "fopen",
                             "pthread_key_create",
                             "__open_2",
                             "read",
                             "__isoc99_scanf",
                             "__fread_chk",
                             "stat",
                             "access",
                             "getenv",
                             "__environ",
                             "dlopen",
                             "socket",
                             "syscall",
                             "mmap",
                             "time",
                             "rand",
                             "cblas_dgemm",
                             "_ZSt3cin",
                             "_Z6helperv",
                             "_ZN6Helper4moveEv",
                             "_ZN5Sauce4moveEv",
                             "_ZTV6Helper",
                             "_ZNSt14basic_ifstreamIcSt11char_traitsIcEEC1EPKcSt13_Ios_Openmode",
                             "_ZNSt13basic_filebufIcSt11char_traitsIcEE4openEPKcSt13_Ios_Openmode",
                             "_ZNSt10filesystem6statusERKNS_7__cxx114pathE",
                             "_ZNSt6chrono3_V212system_clock3nowEv"}) {
    EXPECT_FALSE(is_pure_symbol(symbol)) << symbol;
  }
}

}  // namespace
