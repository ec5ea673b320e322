oddsmith_benchmark(table fmt::fmt oddsmith::avr oddsmith::simd oddsmith::table)
