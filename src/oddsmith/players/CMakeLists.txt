oddsmith_library(players PUBLIC oddsmith::threads PRIVATE oddsmith::random)
