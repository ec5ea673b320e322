oddsmith_test(story oddsmith::io oddsmith::story rapidcheck)
