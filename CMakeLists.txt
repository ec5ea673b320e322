cmake_minimum_required(VERSION 3.25)
project(oddsmith VERSION 0.1.0 DESCRIPTION "The true odds of the chance in your game" LANGUAGES CXX)

option(ODDSMITH_ENGINES "Build the engines and the program, which have dependencies" ${PROJECT_IS_TOP_LEVEL})
option(ODDSMITH_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(ODDSMITH_TESTS "Build the tests" OFF)
option(ODDSMITH_BENCHMARKS "Build the benchmarks" OFF)
option(ODDSMITH_WERROR "Treat compiler warnings as errors" OFF)
option(ODDSMITH_SANITIZE "Build with ASan and UBSan, and with the tests a fuzzer; needs Clang" OFF)

if((ODDSMITH_TESTS OR ODDSMITH_BENCHMARKS) AND NOT ODDSMITH_ENGINES)
  message(FATAL_ERROR "The tests and the benchmarks need ODDSMITH_ENGINES=ON.")
endif()

include(tools/cmake/settings.cmake)
include(tools/cmake/targets.cmake)

if(ODDSMITH_ENGINES)
  oddsmith_add_folders(src/oddsmith)
  oddsmith_add_folders(tools)
  add_executable(oddsmith::program ALIAS oddsmith)
  add_dependencies(oddsmith oddsmith_c) # So that building the program leaves all that an install needs.
  if(ODDSMITH_SANITIZE)
    # Instrumented code is slow to optimise, and these only read flags and run other programs.
    foreach(target oddsmith oddsmith_avr oddsmith_run)
      target_compile_options(${target} PRIVATE -O0)
    endforeach()
  endif()
else()
  add_subdirectory(src/oddsmith/random)
  add_subdirectory(src/oddsmith/sampling)
  add_subdirectory(src/oddsmith/c)
endif()

if(ODDSMITH_INSTALL)
  include(tools/cmake/install.cmake)
elseif(NOT PROJECT_IS_TOP_LEVEL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON) # The outer project compiles only what it links.
endif()

if(ODDSMITH_INSTALL AND ODDSMITH_ENGINES AND PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/debian.cmake)
endif()

if(ODDSMITH_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
  add_subdirectory(src/workbench/engine)
  oddsmith_add_folders(tests)
endif()

if(ODDSMITH_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_custom_target(benchmarks)
  add_dependencies(benchmarks oddsmith)
  oddsmith_add_folders(bench)
endif()
