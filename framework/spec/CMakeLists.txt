tourney_layer(spec)
target_link_libraries(tourney_spec PRIVATE Boost::headers nlohmann_json::nlohmann_json
                      PkgConfig::utf8proc yaml-cpp::yaml-cpp)
