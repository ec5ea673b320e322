find_package(CLI11 REQUIRED)
oddsmith_folder_sources(sources)
add_executable(oddsmith ${sources})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(oddsmith PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(oddsmith PRIVATE ${PROJECT_SOURCE_DIR})
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS ODDSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(oddsmith PRIVATE
  CLI11::CLI11
  fmt::fmt
  oddsmith::avr
  oddsmith::batch
  oddsmith::battery
  oddsmith::html
  oddsmith::io
  oddsmith::odds
  oddsmith::parallel
  oddsmith::report
  oddsmith::simd
  oddsmith::table
)
oddsmith_optimise_less(oddsmith -O1)
