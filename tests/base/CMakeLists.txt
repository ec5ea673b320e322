oddsmith_test(base oddsmith::base)
