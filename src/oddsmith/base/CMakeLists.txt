oddsmith_library(base PUBLIC fmt::fmt)
