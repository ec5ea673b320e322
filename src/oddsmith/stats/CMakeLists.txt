oddsmith_library(stats PUBLIC oddsmith::random PRIVATE fmt::fmt)
