pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
oddsmith_library(batch
  PUBLIC
    oddsmith::parallel
    oddsmith::report
  PRIVATE
    PkgConfig::xxhash
    fmt::fmt
)
oddsmith_optimise_less(oddsmith_batch -O1)
