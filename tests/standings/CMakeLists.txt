tourney_tests(IN output tourney_standings)
tourney_pytest(SANITIZED field_ratings_test.py files_test.py profit_gain_test.py ranks_test.py suite_test.py)
