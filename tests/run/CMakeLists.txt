tourney_tests(tourney_run)
tourney_pytest()

tourney_test_plugin(mischief mischief.cpp)
tourney_test_plugin(disk_spy disk_spy.c)

# Builds of one small C plugin: two that differ in their move, and two that will not load.
foreach(build IN ITEMS COOPERATING DEFECTING FUTURE_ABI CRASHING)
  string(TOLOWER "steady_${build}" name)
  tourney_test_plugin(${name} steady.c)
  target_compile_definitions(${name} PRIVATE ${build})
endforeach()
add_dependencies(run_tests tourney mischief disk_spy steady_cooperating steady_defecting steady_future_abi
                 steady_crashing)
