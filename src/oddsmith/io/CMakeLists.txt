oddsmith_library(io PRIVATE fmt::fmt)
