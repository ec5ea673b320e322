oddsmith_library(routes PUBLIC oddsmith::threads PRIVATE $<BUILD_INTERFACE:Boost::headers> oddsmith::ink oddsmith::story)
