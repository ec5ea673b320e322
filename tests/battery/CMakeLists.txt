oddsmith_test(battery oddsmith::battery oddsmith::random oddsmith::simd oddsmith::stats)
