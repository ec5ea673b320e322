oddsmith_test(workbench workbench_engine)

# These drive build/workbench.html, which tools/workbench builds, with the Node that it installs.
set(node ${PROJECT_SOURCE_DIR}/build/workbench/tools/bin/node)
find_program(CHROMIUM_PROGRAM chromium)
if(EXISTS ${node} AND CHROMIUM_PROGRAM AND NOT ODDSMITH_SANITIZE)
  file(GLOB scripts CONFIGURE_DEPENDS *.test.ts)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME Page.${name} COMMAND ${node} ${script})
    set_tests_properties(Page.${name} PROPERTIES LABELS page ENVIRONMENT ODDSMITH_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
