tourney_tests(tourney_run)
# A session finds its workers' program and the bundled plugins from the running program's folder.
set_target_properties(run_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(run_tests tourney mischief)
tourney_pytest()

tourney_test_plugin(disk_spy disk_spy.c)
