tourney_tests(tourney_standings)
tourney_pytest(release-only)
