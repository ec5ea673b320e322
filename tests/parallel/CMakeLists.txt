oddsmith_test(parallel oddsmith::parallel)
