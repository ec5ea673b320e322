find_package(Python3 REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME Docs.${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_page.py $<TARGET_FILE:oddsmith> ${page})
endforeach()
add_test(NAME Docs.CommandReferenceIsCurrent
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/command_reference.py --check $<TARGET_FILE:oddsmith>)
add_test(NAME Docs.FaultyPagesFail
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_page_test.py)
add_test(NAME Docs.IncludesFollowTheLayers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

get_directory_property(cases TESTS)
set_tests_properties(${cases} PROPERTIES LABELS docs)
if(NOT TARGET avr_test)
  set_tests_properties(${cases} PROPERTIES ENVIRONMENT WITHOUT_AVR=1)
endif()
