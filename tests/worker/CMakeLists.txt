tourney_pytest()

tourney_test_plugin(mischief mischief.cpp)
