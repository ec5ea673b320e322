find_package(Threads REQUIRED)
oddsmith_library(os PUBLIC oddsmith::base PRIVATE oddsmith::platform Threads::Threads)
