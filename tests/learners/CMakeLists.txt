tourney_tests()
target_sources(learners_tests PRIVATE "${PROJECT_SOURCE_DIR}/plugins/minimax/maximin.cpp"
                                      "${PROJECT_SOURCE_DIR}/plugins/minimax/simplex.cpp")
target_include_directories(learners_tests PRIVATE "${PROJECT_SOURCE_DIR}/plugins")
tourney_pytest()
