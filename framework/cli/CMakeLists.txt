# What tourney-mpi shares with tourney.
file(GLOB shared CONFIGURE_DEPENDS "*.cpp")
list(FILTER shared EXCLUDE REGEX "/main.cpp$")
add_library(tourney_cli OBJECT ${shared})
target_link_libraries(tourney_cli PUBLIC tourney_tasks tourney_standings tourney_exact tourney_evolve
                                         tourney_train tourney_policies tourney_society
                                         tourney_fingerprint tourney_compare)

target_include_directories(tourney_cli SYSTEM BEFORE PRIVATE "${TOURNEY_PROGRAM_OPTIONS_DIR}")
target_link_libraries(tourney_cli PUBLIC "${TOURNEY_PROGRAM_OPTIONS}")

file(GLOB commands CONFIGURE_DEPENDS "commands/*.cpp")
add_library(tourney_commands OBJECT main.cpp ${commands})
target_link_libraries(tourney_commands PRIVATE tourney_cli nlohmann_json::nlohmann_json)
target_precompile_headers(tourney_cli REUSE_FROM tourney_headers)
target_precompile_headers(tourney_commands REUSE_FROM tourney_headers)
add_executable(tourney)
target_link_libraries(tourney PRIVATE tourney_commands tourney_cli)
set_target_properties(tourney PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The program writes its own man page and completion scripts. tourney_prints(FILE ARGUMENT...)
# installs as share/FILE what it prints for those arguments.
function(tourney_prints file)
  get_filename_component(folder "share/${file}" DIRECTORY)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  add_custom_command(TARGET tourney POST_BUILD VERBATIM
                     COMMAND tourney ${ARGN} > "${PROJECT_BINARY_DIR}/share/${file}")
  if(SKBUILD)
    set(folder "${SKBUILD_DATA_DIR}/${folder}")
  endif()
  install(FILES "${PROJECT_BINARY_DIR}/share/${file}" DESTINATION "${folder}")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  tourney_prints(man/man1/tourney.1 man-page)
  tourney_prints(bash-completion/completions/tourney completion bash)
  tourney_prints(fish/vendor_completions.d/tourney.fish completion fish)
  tourney_prints(zsh/site-functions/_tourney completion zsh)
endif()
