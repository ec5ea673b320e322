oddsmith_library(odds PUBLIC oddsmith::base oddsmith::sampling oddsmith::stats)
