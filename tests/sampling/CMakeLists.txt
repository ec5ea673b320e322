oddsmith_test(sampling OPTIMISED oddsmith::sampling)
