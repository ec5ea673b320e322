pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
oddsmith_library(io
  PUBLIC oddsmith::battery oddsmith::dice oddsmith::ink oddsmith::os oddsmith::promises oddsmith::story oddsmith::table
  PRIVATE PkgConfig::expat PkgConfig::icu PkgConfig::zip nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
)
