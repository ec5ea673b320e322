oddsmith_library(players PUBLIC oddsmith::threads)
