tourney_pytest(SANITIZED compiled_test.py protocol_test.py)
