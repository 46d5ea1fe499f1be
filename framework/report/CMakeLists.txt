tourney_layer(report tourney_analysis)
target_link_libraries(tourney_report PRIVATE nlohmann_json::nlohmann_json Boost::headers)
set_source_files_properties(pairing_tables.cpp PROPERTIES COMPILE_OPTIONS "${TOURNEY_HOT_OPTIONS}"
                            SKIP_PRECOMPILE_HEADERS ON)

file(GLOB parts CONFIGURE_DEPENDS "page/*" "sections/*.js")
set(page "${CMAKE_CURRENT_BINARY_DIR}/page.html")
add_custom_command(OUTPUT "${page}" DEPENDS ${parts} VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DVEGA_DIR=${TOURNEY_VEGA_DIR}"
                           "-DVEGA_LICENCE=${TOURNEY_VEGA_LICENCE}" "-DPAGE=${page}"
                           -P "${CMAKE_CURRENT_SOURCE_DIR}/page/assemble.cmake")
target_sources(tourney_report PRIVATE "${page}")
set_source_files_properties(page.cpp PROPERTIES OBJECT_DEPENDS "${page}"
                            COMPILE_DEFINITIONS "PAGE_TEMPLATE=\"${page}\"")
