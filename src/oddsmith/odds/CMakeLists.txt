oddsmith_library(odds PUBLIC oddsmith::sampling oddsmith::stats PRIVATE fmt::fmt)
