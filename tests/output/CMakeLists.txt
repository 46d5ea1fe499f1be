tourney_tests(tourney_output)
tourney_pytest(release-only)
