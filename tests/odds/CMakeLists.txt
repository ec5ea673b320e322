oddsmith_test(odds oddsmith::odds)
