oddsmith_library(simd PUBLIC oddsmith::base oddsmith::random hwy::hwy)
# SSSE3 serves only CPUs from before 2009, and vectors of unknown length (SVE) cannot be held in arrays.
target_compile_definitions(oddsmith_simd PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
