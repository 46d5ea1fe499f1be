tourney_pytest(SANITIZED fingerprint_test.py)
