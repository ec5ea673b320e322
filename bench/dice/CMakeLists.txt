oddsmith_benchmark(dice oddsmith::dice oddsmith::io)
