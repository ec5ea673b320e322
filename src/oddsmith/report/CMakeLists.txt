oddsmith_library(report
  PUBLIC
    nlohmann_json::nlohmann_json
    oddsmith::battery
    oddsmith::stats
  PRIVATE
    fmt::fmt
)
