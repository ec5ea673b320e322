oddsmith_library(threads PUBLIC oddsmith::parallel oddsmith::stats)
