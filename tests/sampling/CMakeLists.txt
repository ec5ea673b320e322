oddsmith_test(sampling oddsmith::sampling)
