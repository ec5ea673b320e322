oddsmith_library(c SHARED PRIVATE oddsmith::sampling)
# The soname changes only if a function is ever removed or altered.
set_target_properties(oddsmith_c PROPERTIES
  SOVERSION 1
  DEFINE_SYMBOL ODDSMITH_C_EXPORTS
  CXX_STANDARD 17
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
)
target_compile_definitions(oddsmith_c PRIVATE ODDSMITH_VERSION="${PROJECT_VERSION}")

if(NOT MSVC)
  # The flags of a game that embeds the library must not remove its checks.
  target_compile_options(oddsmith_c PRIVATE -fexceptions -fno-finite-math-only)
endif()
if(LINUX)
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(oddsmith_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
