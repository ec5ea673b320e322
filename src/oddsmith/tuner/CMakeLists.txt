oddsmith_library(tuner PUBLIC oddsmith::threads)
