find_library(CGIF_LIBRARY cgif REQUIRED)
oddsmith_library(report
  PUBLIC
    nlohmann_json::nlohmann_json
    oddsmith::battery
    oddsmith::odds
    oddsmith::dice
    oddsmith::io
    oddsmith::stats
    oddsmith::table
    oddsmith::story
  PRIVATE
    ${CGIF_LIBRARY}
    fmt::fmt
)
add_subdirectory(html)
oddsmith_optimise_less(oddsmith_report -O1)
