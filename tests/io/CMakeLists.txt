oddsmith_test(io oddsmith::io)
