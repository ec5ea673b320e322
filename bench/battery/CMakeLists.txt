oddsmith_benchmark(battery oddsmith::battery oddsmith::random oddsmith::simd)
