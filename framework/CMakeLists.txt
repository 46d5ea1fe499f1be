configure_file(version.hpp.in generated/version.hpp)

# Without this, position-independent code inlines no function that has external linkage.
add_compile_options(-fno-semantic-interposition)
# The wheel must stay under 10 MB, so its linker drops all that a binary does not call.
if(TOURNEY_MANYLINUX)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

# One precompiled header serves all that is built with the same flags. Its owner needs a source.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(tourney_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(tourney_headers PRIVATE fmt::fmt)
target_precompile_headers(tourney_headers PRIVATE ${TOURNEY_PRECOMPILED} <fmt/format.h>)

# tourney_layer(NAME [HOT] [FEATURE] [USES layer...] [LINKS library...] [HOT_FILES file...]) makes
# the static library tourney_NAME of the folder NAME. Hot code is optimised harder.
function(tourney_layer name)
  cmake_parse_arguments(layer "HOT;FEATURE" "" "USES;LINKS;HOT_FILES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(tourney_${name} STATIC ${sources})
  target_include_directories(tourney_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}"
                                                    "${CMAKE_CURRENT_BINARY_DIR}/generated")
  list(TRANSFORM layer_USES PREPEND tourney_)
  target_link_libraries(tourney_${name} PUBLIC tourney::sdk fmt::fmt ${layer_USES}
                                        PRIVATE Boost::headers ${layer_LINKS})
  if(layer_HOT)
    target_compile_options(tourney_${name} PRIVATE ${TOURNEY_HOT_OPTIONS})
  else()
    target_precompile_headers(tourney_${name} REUSE_FROM tourney_headers)
  endif()
  list(TRANSFORM layer_HOT_FILES PREPEND ${name}/)
  set_source_files_properties(${layer_HOT_FILES} PROPERTIES COMPILE_OPTIONS "${TOURNEY_HOT_OPTIONS}"
                                                            SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# A layer includes only those that it uses, directly or through another. .ci/layout.py checks.
tourney_layer(model LINKS PkgConfig::utf8proc)
tourney_layer(os USES model)
tourney_layer(graph USES model)
tourney_layer(spec USES graph os LINKS nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)
tourney_layer(tally HOT USES model LINKS PkgConfig::xxhash)
tourney_layer(match HOT USES tally graph LINKS hwy::hwy PkgConfig::xxhash)
tourney_layer(plugin USES match os LINKS PkgConfig::xxhash ${CMAKE_DL_LIBS} HOT_FILES meter/meter.cpp)
tourney_layer(worker USES plugin LINKS PkgConfig::xxhash)
tourney_layer(run USES worker spec LINKS SQLite3::SQLite3 PkgConfig::xxhash
              HOT_FILES journal/match_records.cpp)
tourney_layer(solver USES run LINKS Eigen3::Eigen hwy::hwy)
tourney_layer(output USES run LINKS nlohmann_json::nlohmann_json)
# No layer uses a feature.
tourney_layer(standings FEATURE USES output solver LINKS Eigen3::Eigen
              HOT_FILES field/alpha_rank.cpp field/maxent_nash.cpp tables/move_rows.cpp tables/pairing_tables.cpp)
tourney_layer(exact FEATURE USES output solver)
tourney_layer(evolve FEATURE USES output solver LINKS Threads::Threads HOT_FILES imitation.cpp)
tourney_layer(train FEATURE USES output solver LINKS Eigen3::Eigen)
tourney_layer(policies FEATURE USES output solver LINKS Threads::Threads
              HOT_FILES frozen/best_cycle.cpp frozen/chain_values.cpp frozen/deviations.cpp
                        frozen/frozen_play.cpp)
tourney_layer(fingerprint FEATURE USES output)
tourney_layer(society FEATURE USES output)
tourney_layer(compare FEATURE USES output)
tourney_layer(check FEATURE USES run)
tourney_layer(replay FEATURE USES output)
tourney_layer(environment FEATURE USES run HOT_FILES cohort.cpp environments.cpp)

target_link_libraries(tourney_worker PUBLIC cereal::cereal)
set_source_files_properties(plugin/library.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_DLL_USE_STD_FS)
set_source_files_properties(plugin/plugins.cpp PROPERTIES COMPILE_DEFINITIONS
  "TOURNEY_PLUGIN_DIR=\"${TOURNEY_PLUGIN_DIR}\";TOURNEY_BUNDLED_PLUGINS=\"${TOURNEY_BUNDLED_PLUGINS}\"")

# The report's page is assembled from its parts, and compiled into the program.
file(GLOB parts CONFIGURE_DEPENDS "output/html/page/*" "output/html/sections/*.js")
set(page "${CMAKE_CURRENT_BINARY_DIR}/page.html")
add_custom_command(OUTPUT "${page}" DEPENDS ${parts} VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DVEGA_DIR=${TOURNEY_VEGA_DIR}"
                           "-DVEGA_LICENCE=${TOURNEY_VEGA_LICENCE}" "-DPAGE=${page}"
                           -P "${CMAKE_CURRENT_SOURCE_DIR}/output/html/page/assemble.cmake")
target_sources(tourney_output PRIVATE "${page}")
set_source_files_properties(output/html/page.cpp PROPERTIES OBJECT_DEPENDS "${page}"
                            COMPILE_DEFINITIONS "PAGE_TEMPLATE=\"${page}\"")

# A program that can be a worker links this. Tasks register themselves, so the linker must keep
# every file of these layers.
add_library(tourney_tasks INTERFACE)
foreach(layer IN ITEMS worker run solver evolve check replay environment)
  target_link_libraries(tourney_tasks INTERFACE
    "-Wl,--whole-archive,$<TARGET_FILE:tourney_${layer}>,--no-whole-archive")
endforeach()
target_link_libraries(tourney_tasks INTERFACE tourney_solver tourney_evolve tourney_check tourney_replay
                                              tourney_environment)

foreach(program IN ITEMS cli mpi python)
  add_subdirectory(${program})
endforeach()
