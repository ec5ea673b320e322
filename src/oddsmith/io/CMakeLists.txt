find_library(CSV_LIBRARY csv REQUIRED)
oddsmith_library(io
  PUBLIC
    oddsmith::table
  PRIVATE
    ${CSV_LIBRARY}
    fmt::fmt
)
