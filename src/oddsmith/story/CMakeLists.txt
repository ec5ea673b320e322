oddsmith_library(story
  PUBLIC oddsmith::formula oddsmith::threads
  PRIVATE $<BUILD_INTERFACE:Boost::headers> oddsmith::sampling)
