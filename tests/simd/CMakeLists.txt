oddsmith_test(simd oddsmith::simd)
