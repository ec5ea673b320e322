oddsmith_library(battery
  PUBLIC oddsmith::parallel
  PRIVATE fmt::fmt oddsmith::random oddsmith::simd oddsmith::stats
)
