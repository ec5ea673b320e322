oddsmith_library(base PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:Boost::headers>)
