tourney_tests(IN run tourney_os)
