oddsmith_library(battery PUBLIC oddsmith::parallel PRIVATE oddsmith::simd oddsmith::stats)
