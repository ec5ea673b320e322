oddsmith_library(random)
