# One program holds the C++ tests of every bundled plugin.
tourney_tests(hwy::hwy)
target_sources(plugins_tests PRIVATE "${PROJECT_SOURCE_DIR}/plugins/minimax/maximin.cpp"
                                     "${PROJECT_SOURCE_DIR}/plugins/minimax/nash.cpp")
target_include_directories(plugins_tests PRIVATE "${PROJECT_SOURCE_DIR}/plugins")

add_subdirectory(classics)
add_subdirectory(forecaster)
add_subdirectory(learners)
add_subdirectory(q-learner)
