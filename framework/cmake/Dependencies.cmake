# Every library that tourney needs, with its least version. .ci/install and environment.yml name
# their packages, and NOTICE has their licences.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "tourney needs GCC 12 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

find_package(cereal 1.3.2 REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(hwy 1.0.3 REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(SQLite3 3.40 REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc>=2.6)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8.1)

# Before glibc 2.34, these are not part of libc.
link_libraries(rt pthread ${CMAKE_DL_LIBS})

# Eigen's package would refuse a later major version than the one asked for.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "tourney needs Eigen 3.4 or later, and this is ${Eigen3_VERSION}")
endif()
# A few of Eigen's files are under the LGPL. This makes it an error to include one.
target_compile_definitions(Eigen3::Eigen INTERFACE EIGEN_MPL2_ONLY)

# conda-forge's Boost comes without a CMake package.
find_path(TOURNEY_BOOST_DIR boost/version.hpp DOC "The folder that holds boost/" REQUIRED)
file(STRINGS "${TOURNEY_BOOST_DIR}/boost/version.hpp" boost_version REGEX "define BOOST_VERSION")
string(REGEX MATCH "[0-9]+" boost_version "${boost_version}")
if(boost_version LESS 107400)
  message(FATAL_ERROR "tourney needs Boost 1.74 or later, and ${TOURNEY_BOOST_DIR} has an older one")
endif()
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE "${TOURNEY_BOOST_DIR}")
# The wheel takes its one compiled Boost library, with matching headers, from an older release.
set(TOURNEY_PROGRAM_OPTIONS_DIR "${TOURNEY_BOOST_DIR}" CACHE PATH "The boost/ of Program_options")
find_library(TOURNEY_PROGRAM_OPTIONS boost_program_options
             HINTS "${TOURNEY_PROGRAM_OPTIONS_DIR}/../lib" NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_PATH REQUIRED)

# Vega 5, from 5.22: Debian's libjs-vega or conda-forge's vega-cli. Neither records its version in
# a file that both have.
find_path(TOURNEY_VEGA_DIR NAMES vega-view.min.js vega-view/build/vega-view.min.js
          PATH_SUFFIXES share/javascript/vega lib/node_modules/vega-cli/node_modules
          DOC "Vega's browser modules" REQUIRED)
find_file(TOURNEY_VEGA_LICENCE NAMES vega/LICENSE libjs-vega/copyright
          HINTS "${TOURNEY_VEGA_DIR}" "${TOURNEY_VEGA_DIR}/../../doc" NO_DEFAULT_PATH
          DOC "Vega's licence notice, which each report carries" REQUIRED)

# Older versions know these targets by other names.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
if(NOT TARGET SQLite3::SQLite3)
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()

# The kernels are built for these instruction sets alone. Highway's variants of them would only
# lengthen the build, and Arm's SVE does not allow vectors in arrays or structs.
target_compile_definitions(hwy::hwy INTERFACE
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
