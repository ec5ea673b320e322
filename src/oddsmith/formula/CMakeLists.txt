oddsmith_library(formula PUBLIC oddsmith::simd oddsmith::stats)
# Lets the compiler vectorise the branch-free functions of float_math.h. Neither flag changes a result.
set_property(SOURCE machine_simd.cpp PROPERTY COMPILE_OPTIONS -fopenmp-simd -fno-trapping-math)
