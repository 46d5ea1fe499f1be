find_package(GTest 1.12 REQUIRED CONFIG)

# Tests spend their time in the product, so they build faster without optimisation.
add_compile_options(-O0)
# Programs and libraries can share a precompiled header only if their flags are the same.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

file(GLOB support CONFIGURE_DEPENDS "support/*.cpp")
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC tourney_plugin tourney_spec GTest::gmock GTest::gtest_main)
target_precompile_headers(test_support PRIVATE ${TOURNEY_PRECOMPILED} <gmock/gmock.h>)
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\";PLUGIN_DIR=\"${TOURNEY_PLUGIN_DIR}\"")

# tourney_tests([IN FOLDER] LIBRARY...) makes one GoogleTest program, FOLDER_tests, of the *_test.cpp
# in and below this folder. With IN, they join another folder's program, which saves a link.
function(tourney_tests)
  cmake_parse_arguments(tests "" IN "" ${ARGN})
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  if(tests_IN)
    set(folder ${tests_IN})
  endif()
  if(NOT TARGET ${folder}_tests)
    add_executable(${folder}_tests)
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    add_dependencies(${folder}_tests plugins)
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
    set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                          "${PROJECT_BINARY_DIR}/tests/${folder}")
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*_test.cpp")
  set_property(GLOBAL APPEND PROPERTY tests_that_run ${sources})
  target_sources(${folder}_tests PRIVATE ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${tests_UNPARSED_ARGUMENTS})
endfunction()

find_program(TOURNEY_TEST_PYTHON python3 HINTS "${PROJECT_SOURCE_DIR}/.venv/bin" REQUIRED NO_CACHE
             NO_CMAKE_ENVIRONMENT_PATH)
set(environment "TOURNEY_BUILD=${PROJECT_BINARY_DIR}")
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(sanitizing ON)
  foreach(library IN ITEMS libasan.so libstdc++.so)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${library}
                    OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND preloaded "${file}")
  endforeach()
  list(JOIN preloaded ":" preloaded)
  configure_file(support/sanitized_python.in sanitized_python @ONLY)
  list(APPEND environment "TOURNEY_TEST_WORKER=${CMAKE_CURRENT_BINARY_DIR}/sanitized_python")
endif()

# These start first, so that no core is left to finish one alone.
set(longest python papers run install evolve outside classics train check)

# tourney_pytest([release-only] [SANITIZED FILE...] [EXCEPT TEST...]) runs the folder's *_test.py, as
# the test FOLDER-py. Under the sanitizers, release-only leaves out the folder, SANITIZED all other
# files, and EXCEPT the tests with those names.
function(tourney_pytest)
  cmake_parse_arguments(pytest "" "" "SANITIZED;EXCEPT" ${ARGN})
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB_RECURSE files "*_test.py")
  set_property(GLOBAL APPEND PROPERTY tests_that_run ${files})
  set(chosen "${CMAKE_CURRENT_SOURCE_DIR}")
  if(sanitizing AND pytest_SANITIZED)
    list(TRANSFORM pytest_SANITIZED PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE chosen)
  endif()
  if(sanitizing AND pytest_EXCEPT)
    list(JOIN pytest_EXCEPT " or " names)
    list(APPEND chosen -k "not (${names})")
  endif()
  add_test(NAME ${folder}-py COMMAND "${TOURNEY_TEST_PYTHON}" -m pytest -q ${chosen})
  set_tests_properties(${folder}-py PROPERTIES LABELS "${pytest_UNPARSED_ARGUMENTS}"
                       ENVIRONMENT "${environment}")
  if(folder IN_LIST longest)
    set_tests_properties(${folder}-py PROPERTIES COST 1000)
  endif()
endfunction()

# tourney_test_plugin(NAME SOURCE...) builds a plugin that support::test_plugin(NAME) finds.
function(tourney_test_plugin name)
  tourney_add_plugin(${name} ${ARGN})
  if(sanitizing)
    # UndefinedBehaviorSanitizer would add megabytes of variables, which the guard must watch.
    target_compile_options(${name} PRIVATE -fno-sanitize=undefined)
  endif()
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY
                        "${PROJECT_BINARY_DIR}/tests/plugins")
endfunction()

file(GLOB lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

file(GLOB_RECURSE forgotten "*_test.cpp" "*_test.py")
get_property(tests_that_run GLOBAL PROPERTY tests_that_run)
list(REMOVE_ITEM forgotten ${tests_that_run})
if(forgotten)
  message(FATAL_ERROR "Nothing runs ${forgotten}. "
                      "Call tourney_tests or tourney_pytest in its folder's CMakeLists.txt.")
endif()
