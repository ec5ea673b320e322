pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
oddsmith_library(batch PUBLIC oddsmith::os oddsmith::report PRIVATE PkgConfig::xxhash oddsmith::platform oddsmith::simd)
oddsmith_optimise_less(oddsmith_batch -O1)
