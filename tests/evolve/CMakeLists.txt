tourney_pytest()

tourney_test_plugin(tableless tableless.cpp)
