# The programs and the Python that these tests run have no sanitizer to load our libraries with.
if(NOT ODDSMITH_INSTALL OR ODDSMITH_SANITIZE OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

find_package(Python3 REQUIRED)
set(packed Debian)
if(ODDSMITH_CONDA)
  set(packed Archive)
endif()
foreach(suite Installed ${packed} Fetched)
  add_test(NAME Package.${suite} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py ${suite})
  set_tests_properties(Package.${suite} PROPERTIES
    LABELS package
    ENVIRONMENT "ODDSMITH_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}"
    SKIP_REGULAR_EXPRESSION "Ran 0 tests.*OK \\(skipped"
  )
endforeach()
