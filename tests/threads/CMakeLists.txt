oddsmith_test(threads oddsmith::report)
