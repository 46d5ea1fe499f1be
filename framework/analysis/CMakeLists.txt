tourney_layer(analysis tourney_run)
target_link_libraries(tourney_analysis PRIVATE Eigen3::Eigen Boost::headers hwy::hwy Threads::Threads)

# Every worker must know the tasks of the exact analysis, whether or not it refers to them.
target_link_libraries(tourney_worker INTERFACE
  "-Wl,--whole-archive,$<TARGET_FILE:tourney_analysis>,--no-whole-archive" tourney_analysis)
