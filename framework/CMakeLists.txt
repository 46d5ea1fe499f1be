configure_file(version.hpp.in generated/version.hpp)

# A layer is a static library of one folder's sources. It may use only the layers that it links.
function(tourney_layer name)
  file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
  add_library(tourney_${name} STATIC ${sources})
  target_include_directories(tourney_${name} PUBLIC "${PROJECT_SOURCE_DIR}/framework"
                                                    "${PROJECT_BINARY_DIR}/framework/generated")
  target_link_libraries(tourney_${name} PUBLIC tourney::sdk fmt::fmt ${ARGN})
endfunction()

foreach(layer IN ITEMS spec match run analysis report cli mpi python)
  add_subdirectory(${layer})
endforeach()

# One precompiled header serves all that is built with the same flags. Its owner needs a source.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(tourney_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(tourney_headers PRIVATE fmt::fmt)
target_precompile_headers(tourney_headers PRIVATE ${TOURNEY_PRECOMPILED} <fmt/format.h>)
foreach(part IN ITEMS spec run analysis report cli commands)
  target_precompile_headers(tourney_${part} REUSE_FROM tourney_headers)
endforeach()
