oddsmith_test(dice oddsmith::dice)
