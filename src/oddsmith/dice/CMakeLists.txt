oddsmith_library(dice PUBLIC oddsmith::parallel oddsmith::stats)
