tourney_pytest(release-only)
if(sanitizing)
  return()
endif()

add_executable(classics_driver driver.cpp)
target_link_libraries(classics_driver PRIVATE test_support)
target_compile_options(classics_driver PRIVATE -O2)
add_dependencies(classics_driver plugins)
