tourney_tests(IN output tourney_standings)
tourney_pytest()
