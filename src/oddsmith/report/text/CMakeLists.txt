oddsmith_library(text PUBLIC oddsmith::base)
oddsmith_optimise_less(oddsmith_text -O1)
