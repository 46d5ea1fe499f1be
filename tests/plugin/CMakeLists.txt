tourney_pytest()

tourney_test_plugin(large_table large_table.cpp)
tourney_test_plugin(hurried hurried.cpp)
# The guard loads a copy of it for each of thousands of matches, so it must stay small.
target_compile_options(hurried PRIVATE -fno-sanitize=all)

# It sees only its own copy of the header. Never update either: later hosts must load it as it is.
tourney_test_plugin(abi_1 abi-1/grudger.c)
tourney_test_plugin(abi_unknown abi-1/grudger.c)
target_compile_definitions(abi_1 PRIVATE CLAIMED_VERSION=TOURNEY_ABI_VERSION)
target_compile_definitions(abi_unknown PRIVATE CLAIMED_VERSION=999)

# Builds of one small C plugin: two that differ in their move, and two that will not load.
foreach(build IN ITEMS COOPERATING DEFECTING FUTURE_ABI CRASHING)
  string(TOLOWER "steady_${build}" name)
  tourney_test_plugin(${name} steady.c)
  target_compile_definitions(${name} PRIVATE ${build})
endforeach()

foreach(variant IN ITEMS NONE SHORT_LIBRARY SHORT_STRATEGY SHORT_PARAMETER SHORT_TABLE NEEDS FLAGS TYPE)
  string(TOLOWER "future_${variant}" name)
  tourney_test_plugin(${name} future.c)
  target_compile_definitions(${name} PRIVATE VARIANT=${variant})
endforeach()
