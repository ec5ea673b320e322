oddsmith_test(rare oddsmith::io oddsmith::rare)
