tourney_test_plugin(flawed flawed.cpp)
tourney_test_plugin(hurried hurried.cpp)
tourney_test_plugin(from_c from_c.c)
# Built here too, so that the warnings and the linter read it as C.
tourney_test_plugin(template_c "${PROJECT_SOURCE_DIR}/framework/cli/templates/c/strategy.c")

# It sees only its own copy of the header. Never update either: later hosts must load it as it is.
tourney_test_plugin(abi_1 abi-1/grudger.c)
tourney_test_plugin(abi_unknown abi-1/grudger.c)
target_compile_definitions(abi_1 PRIVATE CLAIMED_VERSION=TOURNEY_ABI_VERSION)
target_compile_definitions(abi_unknown PRIVATE CLAIMED_VERSION=999)

tourney_pytest()
