oddsmith_test(stats oddsmith::stats)
