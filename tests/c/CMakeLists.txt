oddsmith_test(c oddsmith::c oddsmith::sampling)
