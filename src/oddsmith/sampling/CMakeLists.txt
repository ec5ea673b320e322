oddsmith_library(sampling PUBLIC oddsmith::random)
