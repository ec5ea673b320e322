find_package(Python3 REQUIRED)
add_test(NAME BenchSuite.Tables COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tables_test.py)
add_test(NAME BenchSuite.Commands COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/commands_test.py)
if(ODDSMITH_BENCHMARKS)
  add_test(NAME BenchSuite.RowsNameRealCases
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/ratios_test.py ${PROJECT_BINARY_DIR})
endif()
get_directory_property(cases TESTS)
set_tests_properties(${cases} PROPERTIES LABELS suite ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/suite)
