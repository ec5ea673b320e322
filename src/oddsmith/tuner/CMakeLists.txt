oddsmith_library(tuner PUBLIC oddsmith::players oddsmith::threads)
