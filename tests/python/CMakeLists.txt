if(NOT TARGET tourney_python)
  return()
endif()
# These reach every part of the bridge from a worker. Most of the others load it into pytest itself.
tourney_pytest(SANITIZED outside_test.py randomness_test.py reinforcement_docs_test.py state_test.py
                         strategies_test.py)

# What depends on the versions of Python and NumPy, again with workers in those of .ci/pythons.
file(GLOB interpreters CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/.pythons/*")
foreach(home IN LISTS interpreters)
  get_filename_component(age "${home}" NAME)
  add_test(NAME python-${age}
           COMMAND "${TOURNEY_TEST_PYTHON}" -m pytest -q outside_test.py randomness_test.py state_test.py
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(python-${age} PROPERTIES LABELS release-only ENVIRONMENT
                       "TOURNEY_BUILD=${PROJECT_BINARY_DIR};TOURNEY_TEST_WORKER=${home}/bin/python")
endforeach()
