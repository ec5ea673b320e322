oddsmith_test(batch oddsmith::batch oddsmith::simd)
