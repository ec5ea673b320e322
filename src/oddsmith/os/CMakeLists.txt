oddsmith_library(os PUBLIC oddsmith::base)
