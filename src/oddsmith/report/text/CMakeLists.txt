oddsmith_library(text PRIVATE fmt::fmt)
oddsmith_optimise_less(oddsmith_text -O1)
