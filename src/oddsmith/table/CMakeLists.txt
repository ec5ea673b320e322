oddsmith_library(table PUBLIC oddsmith::parallel PRIVATE fmt::fmt oddsmith::simd)
