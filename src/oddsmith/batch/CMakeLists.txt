oddsmith_library(batch
  PUBLIC
    oddsmith::parallel
    oddsmith::report
  PRIVATE
    fmt::fmt
)
