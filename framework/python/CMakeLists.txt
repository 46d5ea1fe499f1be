# The wheel is no use without its native module. The program alone is.
find_package(Python3 3.9 COMPONENTS Interpreter Development.Module)
if(NOT Python3_Development.Module_FOUND)
  if(SKBUILD)
    message(FATAL_ERROR "Python's headers are missing. On Debian and Ubuntu they are python3-dev.")
  endif()
  message(STATUS "Without Python's headers (python3-dev), Python strategies are left out")
  return()
endif()

set(home lib/tourney/python)
set(built "${PROJECT_BINARY_DIR}/${home}")

# The limited API, and no link to libpython, let any interpreter from 3.9 load this one build.
file(GLOB sources CONFIGURE_DEPENDS "native/*.cpp")
add_library(tourney_python MODULE ${sources})
target_include_directories(tourney_python SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
target_compile_definitions(tourney_python PRIVATE Py_LIMITED_API=0x03090000)
set_source_files_properties(native/batched_player.cpp PROPERTIES
                            COMPILE_OPTIONS "${TOURNEY_HOT_OPTIONS}")
target_link_libraries(tourney_python PRIVATE tourney_tasks)
target_link_options(tourney_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(tourney_python PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY "${built}/tourney"
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
install(TARGETS tourney_python DESTINATION ${home}/tourney)

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     "worker.py" "tourney/*.py" "tourney/*.pyi" "tourney/py.typed")
foreach(module IN LISTS modules)
  configure_file(${module} "${built}/${module}" COPYONLY)
  get_filename_component(folder "${home}/${module}" DIRECTORY)
  install(FILES ${module} DESTINATION ${folder})
endforeach()
