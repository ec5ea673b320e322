oddsmith_test(ink oddsmith::io oddsmith::ink)
