oddsmith_library(os PUBLIC oddsmith::base PRIVATE oddsmith::platform)
