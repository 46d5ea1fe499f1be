# Under the sanitizers, tests/plugins plays the bundled strategies in far less time.
tourney_pytest(EXCEPT test_every_bundled_plugin_passes)

tourney_test_plugin(flawed flawed.cpp)
tourney_test_plugin(from_c from_c.c)
# Built here too, so that the warnings and the linter read it as C.
tourney_test_plugin(template_c "${PROJECT_SOURCE_DIR}/framework/cli/templates/c/strategy.c")
