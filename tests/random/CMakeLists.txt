oddsmith_test(random oddsmith::random)
