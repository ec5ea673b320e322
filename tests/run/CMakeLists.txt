oddsmith_test(run oddsmith::report)
