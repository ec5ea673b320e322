pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
oddsmith_benchmark(story oddsmith::io oddsmith::story fmt::fmt PkgConfig::muparser)
# The hand-written peers get the compiler's best for this very CPU, which doubles the speed of mt19937.
set_source_files_properties(hand_written.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native"
  SKIP_UNITY_BUILD_INCLUSION ON)
