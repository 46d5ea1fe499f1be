cmake_minimum_required(VERSION 3.22)
project(tourney VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A tournament host for repeated games")

option(TOURNEY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TOURNEY_WERROR "Treat compiler warnings as errors" OFF)
option(TOURNEY_MANYLINUX "Link for the self-contained wheel, as `make wheel` does" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Results must not depend on the processor, so no multiply-add is fused.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                    $<$<BOOL:${TOURNEY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # TOURNEY_STRATEGY uses __COUNTER__, which every compiler has.
  add_compile_options(-Wno-c2y-extensions)
endif()
# Only the referee and the plugins, with their loops over lanes, repay the build time of -O3.
add_compile_options($<$<CONFIG:Release>:-O2>)
set(TOURNEY_HOT_OPTIONS $<$<CONFIG:Release>:-O3>)

# Parsing these for every file would take a third of the build.
set(TOURNEY_PRECOMPILED <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional>
                        <span> <string> <vector>)

include(framework/cmake/Dependencies.cmake)
if(TOURNEY_MANYLINUX)
  include(framework/cmake/Manylinux.cmake)
endif()

add_library(tourney_sdk INTERFACE)
add_library(tourney::sdk ALIAS tourney_sdk)
target_include_directories(tourney_sdk INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/framework/include>)
target_compile_features(tourney_sdk INTERFACE cxx_std_20)
include(framework/cmake/TourneyAddPlugin.cmake)

# The program finds bundled plugins here, relative to its own bin/, built or installed.
set(TOURNEY_PLUGIN_DIR lib/tourney/plugins)

add_subdirectory(plugins)
add_subdirectory(framework)
include(framework/cmake/Distribution.cmake)
if(TOURNEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
