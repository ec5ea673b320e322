find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
oddsmith_library(stats PUBLIC oddsmith::random PRIVATE Boost::headers Eigen3::Eigen fmt::fmt)
