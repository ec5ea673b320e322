# The program carries the firmware's and the simulator's sources and compiles them when asked, so it needs no
# checkout, and the AVR tools may be installed after it is built.
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/firmware/* harness/*)
list(APPEND embedded src/oddsmith/table/rule.h src/oddsmith/table/start.h)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(oddsmith_avr STATIC ${sources})
add_library(oddsmith::avr ALIAS oddsmith_avr)
target_include_directories(oddsmith_avr PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(oddsmith_avr PUBLIC oddsmith::table PRIVATE fmt::fmt oddsmith::io)
oddsmith_embed(oddsmith_avr embedded_sources.inc ${PROJECT_SOURCE_DIR} ${embedded})

# Built here only so that the compiler's warnings and the linter see it.
if(ODDSMITH_TESTS)
  pkg_check_modules(simavr IMPORTED_TARGET GLOBAL simavr)
  if(simavr_FOUND)
    add_executable(avr_harness harness/main.cpp)
    target_include_directories(avr_harness PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(avr_harness PRIVATE PkgConfig::simavr)
  endif()
endif()
