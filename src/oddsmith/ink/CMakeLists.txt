oddsmith_library(ink PUBLIC oddsmith::threads PRIVATE $<BUILD_INTERFACE:Boost::headers> oddsmith::simd)
# Many processors, and most virtual machines, predict a few plain branches far better than one jump through a table.
target_compile_options(oddsmith_ink PRIVATE -fno-jump-tables)
