# Each NAME_fuzzer.cpp is a libFuzzer target, and corpus/NAME holds its seeds and its finds.
# Without the option it is built with a plain main, and a test replays that corpus. To fuzz:
#
#   CC=clang CXX=clang++ cmake -B build-fuzz -G Ninja -DTOURNEY_FUZZ=ON \
#     -DCMAKE_CXX_FLAGS="-g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
#   cmake --build build-fuzz --target spec_fuzzer && mkdir build-fuzz/found
#   build-fuzz/tests/fuzz/spec_fuzzer -max_total_time=600 build-fuzz/found tests/fuzz/corpus/spec
option(TOURNEY_FUZZ "Link the fuzz targets with Clang's libFuzzer" OFF)

set(layer_of_spec tourney_spec)
set(layer_of_journal tourney_run)

add_library(fuzz_replay OBJECT replay.cpp)
file(GLOB sources CONFIGURE_DEPENDS "*_fuzzer.cpp")
foreach(source IN LISTS sources)
  get_filename_component(target "${source}" NAME_WE)
  string(REPLACE "_fuzzer" "" name ${target})
  if(NOT DEFINED layer_of_${name})
    set(layer_of_${name} tourney_standings tourney_exact)
  endif()
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE ${layer_of_${name}})
  if(TOURNEY_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${target} PRIVATE fuzz_replay)
    add_test(NAME fuzz-${name} COMMAND ${target} "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  endif()
endforeach()
