oddsmith_test(table oddsmith::simd oddsmith::table)
