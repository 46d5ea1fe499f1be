# What leaves the source tree: the installed files and the CMake package.
# Every path is relative to the prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/EmbedTemplates.cmake")

set(package_dir lib/cmake/tourney)
set_target_properties(tourney_sdk PROPERTIES EXPORT_NAME sdk)
install(TARGETS tourney tourney_sdk EXPORT tourney RUNTIME DESTINATION bin
        INCLUDES DESTINATION include)
install(DIRECTORY framework/include/tourney DESTINATION include)
# The manual shows the figures in results/.
install(DIRECTORY tournaments docs results DESTINATION share/tourney
        PATTERN __pycache__ EXCLUDE PATTERN runs EXCLUDE PATTERN regenerate.py EXCLUDE)
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE NOTICE DESTINATION share/tourney)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])
              include([[${CMAKE_CURRENT_LIST_DIR}/InstallLinkedFiles.cmake]])")

# The program looks for these in its own tree, built or installed.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/framework/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/tourney")
foreach(folder IN ITEMS docs tournaments)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/tourney/${folder}"
       SYMBOLIC)
endforeach()

# The build tree holds the package at the same place, so it serves as a prefix too.
export(EXPORT tourney NAMESPACE tourney:: FILE ${package_dir}/tourneyTargets.cmake)
install(EXPORT tourney NAMESPACE tourney:: FILE tourneyTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${package_dir}/tourneyConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
foreach(file IN ITEMS tourneyConfig.cmake TourneyAddPlugin.cmake)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${file}" ${package_dir}/${file} COPYONLY)
endforeach()
foreach(file IN ITEMS tourneyConfig.cmake tourneyConfigVersion.cmake TourneyAddPlugin.cmake)
  install(FILES "${PROJECT_BINARY_DIR}/${package_dir}/${file}" DESTINATION ${package_dir})
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/Packages.cmake")
