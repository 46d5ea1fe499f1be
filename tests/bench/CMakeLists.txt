tourney_pytest(release-only)
set_property(TEST bench-py APPEND PROPERTY ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
if(sanitizing)
  return()
endif()

# The baseline gets every advantage that a researcher's own build would have.
foreach(loop IN ITEMS plain_loop plain_states plain_collusion plain_society plain_learners)
  add_executable(${loop} loops/${loop}.cpp)
  target_compile_options(${loop} PRIVATE -O3 -march=native -ffp-contract=fast)
  set_target_properties(${loop} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endforeach()

tourney_add_plugin(author_structs author_structs.cpp)
target_compile_options(author_structs PRIVATE ${TOURNEY_HOT_OPTIONS})
set_target_properties(author_structs PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# It sits beside tourney, where a session looks for the program that its workers run.
add_executable(evaluate_cost evaluate_cost.cpp)
target_link_libraries(evaluate_cost PRIVATE tourney_run)
target_compile_options(evaluate_cost PRIVATE -O2)
set_target_properties(evaluate_cost PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
