find_package(Python3 REQUIRED)
add_test(NAME BenchSuite.Tables COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tables_test.py)
set_tests_properties(BenchSuite.Tables PROPERTIES
  LABELS suite ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/suite)
