oddsmith_library(story PUBLIC oddsmith::formula oddsmith::parallel oddsmith::stats PRIVATE fmt::fmt)
