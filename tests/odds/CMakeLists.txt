oddsmith_test(odds OPTIMISED oddsmith::odds)
