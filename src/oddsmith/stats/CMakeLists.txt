find_package(Eigen3 REQUIRED NO_MODULE)
# Boost and Eigen are headers alone, so users of the installed library do not need them.
oddsmith_library(stats
  PUBLIC oddsmith::base oddsmith::random
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>
)
