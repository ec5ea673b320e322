find_package(GIF REQUIRED)
oddsmith_test(report GIF::GIF oddsmith::report)

find_program(CHROMIUM_PROGRAM chromium)
if(NOT CHROMIUM_PROGRAM)
  message(WARNING "No page will be tested in a browser: chromium is not on the PATH, and conda-forge has none.")
  return()
endif()

find_program(PYTHON_PROGRAM python3 REQUIRED)
add_test(NAME pages_in_a_browser
  COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/browser/pages_test.py $<TARGET_FILE:oddsmith>)
set_tests_properties(pages_in_a_browser PROPERTIES LABELS report TIMEOUT 600)
