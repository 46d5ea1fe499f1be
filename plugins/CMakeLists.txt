# Each folder is one library, built as an outsider would build it. Its own CMakeLists.txt, if it
# has one, adds what it links to the target ${plugin}.
add_custom_target(plugins)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.cpp")
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
# The program refuses to run without one of these.
list(JOIN folders " " names)
set(TOURNEY_BUNDLED_PLUGINS "${names}" PARENT_SCOPE)
foreach(folder IN LISTS folders)
  set(plugin plugin_${folder})
  set(own ${sources})
  list(FILTER own INCLUDE REGEX "^${folder}/")
  tourney_add_plugin(${plugin} ${own})
  set_target_properties(${plugin} PROPERTIES OUTPUT_NAME ${folder}
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${TOURNEY_PLUGIN_DIR}")
  target_include_directories(${plugin} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${plugin} PRIVATE ${TOURNEY_HOT_OPTIONS})
  install(TARGETS ${plugin} LIBRARY DESTINATION ${TOURNEY_PLUGIN_DIR})
  add_dependencies(plugins ${plugin})
  include("${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt" OPTIONAL)
endforeach()
