oddsmith_library(table PUBLIC oddsmith::parallel PRIVATE oddsmith::simd)
