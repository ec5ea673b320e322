oddsmith_library(simd PUBLIC oddsmith::base oddsmith::random hwy::hwy)
# On x86, whose targets are the low 15 bits, every version of Highway gets the same three and the one-lane fallback:
# each more takes as long again to compile. Vectors of unknown length (SVE) cannot be held in arrays.
target_compile_definitions(oddsmith_simd PUBLIC HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=((0x7fff^(HWY_SSE4|HWY_AVX2|HWY_AVX3))|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
