oddsmith_test(formula oddsmith::formula)
