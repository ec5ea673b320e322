# What building and testing need where apt cannot be used. tools/quickstart and tools/test install it in build/conda.
name: oddsmith
channels:
  - conda-forge
dependencies:
  - cmake
  - gxx
  - ninja
  - patchelf
  - pkg-config
  - sysroot_linux-64=2.28 # The oldest glibc that the program will run on.

  - cli11
  - eigen
  - expat
  - fmt
  - giflib
  - icu
  - libboost-devel
  - libhwy
  - libzip
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - xbyak
  - xxhash

  # For the tests and the benchmarks.
  - benchmark
  - clangxx
  - git
  - gmock
  - gsl
  - libabseil
  - libcxx-devel
  - muparser
  - python
  - rapidcheck
