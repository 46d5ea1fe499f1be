tourney_tests(IN output tourney_compare)
tourney_pytest(SANITIZED compare_test.py)
