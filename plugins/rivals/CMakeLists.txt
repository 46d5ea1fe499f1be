# The solvers of matrix games.
target_sources(${plugin} PRIVATE minimax/maximin.cpp minimax/nash.cpp minimax/simplex.cpp)
