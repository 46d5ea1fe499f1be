tourney_layer(run tourney_match cereal::cereal)
target_link_libraries(tourney_run PRIVATE SQLite3::SQLite3 PkgConfig::xxhash)
target_compile_definitions(tourney_run PRIVATE TOURNEY_PLUGIN_DIR="${TOURNEY_PLUGIN_DIR}")
set_source_files_properties(recorded_moves.cpp PROPERTIES COMPILE_OPTIONS "${TOURNEY_HOT_OPTIONS}"
                            SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(plugins.cpp PROPERTIES COMPILE_DEFINITIONS
                            TOURNEY_BUNDLED_PLUGINS="${TOURNEY_BUNDLED_PLUGINS}")

# What calls `serve` links this. Tasks offer themselves, so the linker must keep every file.
add_library(tourney_worker INTERFACE)
target_link_libraries(tourney_worker INTERFACE
                      "-Wl,--whole-archive,$<TARGET_FILE:tourney_run>,--no-whole-archive" tourney_run)
