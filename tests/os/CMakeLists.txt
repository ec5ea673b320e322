oddsmith_test(os oddsmith::os)
