tourney_tests()
tourney_pytest()

tourney_test_plugin(needy needy.cpp)
tourney_test_plugin(needy_c needy.c)
