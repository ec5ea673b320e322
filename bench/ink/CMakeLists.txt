oddsmith_benchmark(ink oddsmith::io fmt::fmt)
