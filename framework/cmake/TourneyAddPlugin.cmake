# tourney_add_plugin(NAME SOURCE...) builds NAME.so from C or C++ sources.
function(tourney_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE tourney::sdk)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                           CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Fused multiply-adds would make results depend on the processor.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_compile_definitions(${name} PRIVATE TOURNEY_WIDE_LOOPS)
  # In a file of several structs, GCC's default limit keeps hooks out of the vector loops.
  target_compile_options(${name} PRIVATE
                         $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=inline-unit-growth=100>)
  # Without a build type CMake does not optimise, and a strategy would be ten times slower.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3>)
  # A missing symbol fails the build, and not the tournament. Sanitizers leave theirs undefined.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${name} PRIVATE LINKER:-z,defs)
  endif()
endfunction()
