oddsmith_library(report
  PUBLIC
    nlohmann_json::nlohmann_json
    oddsmith::stats
  PRIVATE
    fmt::fmt
)
