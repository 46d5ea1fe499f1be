tourney_test_plugin(slow-counter slow_counter.c)
if(TARGET tourney_python)
  tourney_pytest(SANITIZED faults_test.py)
endif()
