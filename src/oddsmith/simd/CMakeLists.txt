oddsmith_library(simd PUBLIC oddsmith::base oddsmith::random hwy::hwy)
# On x86, whose targets are the low 15 bits, every version of Highway gets the same three and the one-lane fallback:
# each more takes as long again to compile. Vectors of unknown length (SVE) cannot be held in arrays.
target_compile_definitions(oddsmith_simd PUBLIC HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=((0x7fff^(HWY_SSE4|HWY_AVX2|HWY_AVX3))|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Every such CPU has NEON, so Highway is told that it cannot ask. It would mark our functions for extensions that
  # they never use, and GCC could then not inline them into unmarked ones.
  target_compile_definitions(oddsmith_simd PUBLIC HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()
