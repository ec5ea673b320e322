oddsmith_test(dice OPTIMISED oddsmith::dice)
