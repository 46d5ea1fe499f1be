tourney_pytest(SANITIZED stored_ranges_test.py)
