find_library(CSV_LIBRARY csv REQUIRED)
oddsmith_library(io
  PRIVATE
    ${CSV_LIBRARY}
    fmt::fmt
)
