oddsmith_library(platform)
