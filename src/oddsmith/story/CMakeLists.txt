find_package(Boost REQUIRED)
oddsmith_library(story
  PUBLIC oddsmith::formula oddsmith::parallel oddsmith::stats
  PRIVATE Boost::headers fmt::fmt oddsmith::sampling)
