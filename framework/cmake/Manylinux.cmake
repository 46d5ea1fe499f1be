# How the self-contained wheel is linked. It may count on no more than the glibc, libgcc and
# libstdc++ of a system of 2018. auditwheel then adds the other shared libraries: see .ci/wheel.
set(CMAKE_INSTALL_REMOVE_ENVIRONMENT_RPATH ON)

# Each binary has a private copy of the parts of libstdc++ that it uses. Users' plugins then get the
# system's, which suits their compiler.
add_link_options(-static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed)

# This takes the place of Highway's own library.
add_library(tourney_dispatch SHARED "${CMAKE_CURRENT_LIST_DIR}/manylinux_dispatch.cpp")
target_include_directories(tourney_dispatch SYSTEM PRIVATE
                           $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(hwy::hwy tourney_dispatch)
get_target_property(configurations hwy::hwy IMPORTED_CONFIGURATIONS)
foreach(configuration IN LISTS configurations)
  set_target_properties(hwy::hwy PROPERTIES IMPORTED_SONAME_${configuration} libtourney_dispatch.so
    IMPORTED_LOCATION_${configuration} "${PROJECT_BINARY_DIR}/libtourney_dispatch.so")
endforeach()
