find_package(Boost REQUIRED)
oddsmith_library(stats PUBLIC oddsmith::random PRIVATE Boost::headers fmt::fmt)
