oddsmith_test(table OPTIMISED oddsmith::simd oddsmith::table)
