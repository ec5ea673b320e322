oddsmith_library(battery PUBLIC oddsmith::parallel PRIVATE oddsmith::platform oddsmith::simd oddsmith::stats)
