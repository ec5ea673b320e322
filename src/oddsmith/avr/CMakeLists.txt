oddsmith_library(avr PUBLIC oddsmith::base oddsmith::table PRIVATE oddsmith::os)
target_include_directories(oddsmith_avr PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>) # For firmware/stage.h.

# The program carries the firmware's and the simulator's sources and compiles them when asked, so it needs no
# checkout, and the AVR tools may be installed after it is built.
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/firmware/* harness/*.h harness/*.cpp)
oddsmith_embed(oddsmith_avr embedded_sources.inc ${PROJECT_SOURCE_DIR}
  ${embedded} src/oddsmith/table/rule.h src/oddsmith/table/start.h)
add_subdirectory(harness)
