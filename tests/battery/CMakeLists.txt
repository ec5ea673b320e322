oddsmith_test(battery OPTIMISED oddsmith::battery oddsmith::random oddsmith::simd oddsmith::stats)
