oddsmith_test(report oddsmith::report)
