tourney_tests(tourney_solver tourney_evolve hwy::hwy)
