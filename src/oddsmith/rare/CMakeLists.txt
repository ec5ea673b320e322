oddsmith_library(rare PUBLIC oddsmith::threads)
