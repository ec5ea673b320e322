oddsmith_folder_sources(sources)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC oddsmith::os)
target_compile_definitions(test_support PRIVATE
  ODDSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ODDSMITH_PROGRAM="${PROJECT_BINARY_DIR}/oddsmith")
