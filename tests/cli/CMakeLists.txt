oddsmith_test(cli nlohmann_json::nlohmann_json oddsmith::batch)
add_dependencies(cli_test oddsmith)

if(NOT ODDSMITH_SANITIZE) # ASan holds on to what is freed.
  find_package(Python3 REQUIRED)
  add_test(NAME Memory.StaysLevel COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/memory_test.py $<TARGET_FILE:oddsmith>)
  set_tests_properties(Memory.StaysLevel PROPERTIES LABELS cli)
endif()
