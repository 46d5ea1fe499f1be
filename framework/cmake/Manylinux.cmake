# How the self-contained wheel is linked. It may count on no more than the glibc, libgcc and
# libstdc++ of a system of 2018. auditwheel then adds the other shared libraries: see .ci/wheel.
set(CMAKE_INSTALL_REMOVE_ENVIRONMENT_RPATH ON)

# Each binary has a private copy of the parts of libstdc++ that it uses. Users' plugins then get the
# system's, which suits their compiler.
add_link_options(-static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed)

# Linked ahead of Highway's own library, which --as-needed then leaves out.
add_library(tourney_dispatch SHARED "${CMAKE_CURRENT_LIST_DIR}/manylinux_dispatch.cpp")
target_include_directories(tourney_dispatch SYSTEM PRIVATE
                           $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
link_libraries(tourney_dispatch)
