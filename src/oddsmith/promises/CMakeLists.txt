oddsmith_library(promises PUBLIC oddsmith::dice oddsmith::odds PRIVATE $<BUILD_INTERFACE:Boost::headers>)
