find_package(Boost REQUIRED)
oddsmith_library(ink PUBLIC oddsmith::threads PRIVATE $<BUILD_INTERFACE:Boost::headers> oddsmith::simd)
