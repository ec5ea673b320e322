oddsmith_test(random OPTIMISED oddsmith::random)
