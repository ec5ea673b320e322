oddsmith_library(run PUBLIC oddsmith::battery oddsmith::io oddsmith::odds oddsmith::players oddsmith::rare oddsmith::routes oddsmith::tuner PRIVATE oddsmith::avr oddsmith::simd)
oddsmith_optimise_less(oddsmith_run -O1)
