# What CPack makes: a .tar.gz of the installed tree, and a .deb. The MPI program has a .deb of its
# own, so that only those who want it get its libraries.
set(CPACK_GENERATOR TGZ)
# A .deb can depend only on libraries that dpkg installed.
find_program(TOURNEY_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(TOURNEY_DPKG_SHLIBDEPS AND hwy_DIR MATCHES "^(/usr)?/lib")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tourney authors")
set(CPACK_PACKAGE_FILE_NAME tourney-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})

# Only the .deb has these, at the places where Debian looks for them.
install(FILES LICENSE DESTINATION share/doc/tourney RENAME copyright
        COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES NOTICE DESTINATION share/doc/tourney COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES "${PROJECT_BINARY_DIR}/share/zsh/site-functions/_tourney"
        DESTINATION share/zsh/vendor-completions COMPONENT debian EXCLUDE_FROM_ALL OPTIONAL)
if(TARGET tourney_python)
  set(link "${PROJECT_BINARY_DIR}/python-link")
  file(CREATE_LINK ../../tourney/python/tourney "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION lib/python3/dist-packages RENAME tourney
          COMPONENT debian EXCLUDE_FROM_ALL)
  set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/debian/postinst"
                                              "${CMAKE_CURRENT_LIST_DIR}/debian/prerm")
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_UNSPECIFIED_GROUP main)
set(CPACK_COMPONENT_DEBIAN_GROUP main)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME tourney)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "Loads strategies and learners from plugins, plays the tournament that a YAML\nspec describes, and ranks them by average and relative payoff.")
# What the projects of `tourney new` need.
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "cmake, g++, make, python3")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "gdb, python3-matplotlib, python3-pandas, tourney-mpi")

set(CPACK_DEBIAN_MPI_DESCRIPTION "This package spreads a tournament over the ranks of an MPI job.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "tourney (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS mpi-default-bin)
include(CPack)
