target_link_libraries(${plugin} PRIVATE hwy::hwy)
