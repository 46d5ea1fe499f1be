tourney_pytest()
