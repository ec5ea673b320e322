# Built here only so that the compiler's warnings and the linter see it.
if(ODDSMITH_TESTS)
  pkg_check_modules(simavr IMPORTED_TARGET GLOBAL simavr)
  if(simavr_FOUND)
    add_executable(avr_harness main.cpp)
    target_include_directories(avr_harness PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(avr_harness PRIVATE PkgConfig::simavr)
  endif()
endif()
