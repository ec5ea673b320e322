cmake_minimum_required(VERSION 3.25)
project(oddsmith VERSION 0.1.0 LANGUAGES CXX)

option(ODDSMITH_TESTS "Build the tests" OFF)
option(ODDSMITH_BENCHMARKS "Build the benchmarks" OFF)
option(ODDSMITH_WERROR "Treat compiler warnings as errors" OFF)

include(tools/cmake/settings.cmake)
include(tools/cmake/targets.cmake)

oddsmith_add_folders(src/oddsmith)
oddsmith_add_folders(tools)

if(ODDSMITH_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
  oddsmith_add_folders(tests)
endif()

if(ODDSMITH_BENCHMARKS)
  find_package(benchmark REQUIRED)
  oddsmith_add_folders(bench)
endif()
