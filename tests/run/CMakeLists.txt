tourney_tests(tourney_run)
tourney_pytest()

tourney_test_plugin(disk_spy disk_spy.c)
