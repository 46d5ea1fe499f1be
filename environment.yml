# The tools and libraries that tourney is built and tested with where apt cannot give them, and
# that the wheel is built with. `make` installs them into .conda.
name: tourney
channels: [conda-forge, nodefaults]
dependencies:
  - gxx>=12
  - sysroot_linux-64=2.28  # What is built then runs on glibc 2.28 or later.
  - binutils
  - cmake>=3.22
  - make
  - ninja
  - pkg-config
  - python>=3.11,<3.15  # OpenSpiel, which the tests use, has no wheel for 3.15.
  - cereal
  - eigen
  - fmt
  - libboost
  - libboost-headers
  - libhwy
  - libutf8proc
  - nlohmann_json
  - vega-cli=5
  - xxhash
  # SQLite's other builds would add 30 MB of ICU to the wheel, and the shared yaml-cpp needs a newer
  # libstdc++ than the wheel may.
  - libsqlite[build_number='>=100']
  - yaml-cpp-static
  # For the tests.
  - gmock
  - gtest
  - openmpi
  - time
