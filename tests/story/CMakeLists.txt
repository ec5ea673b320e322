oddsmith_test(story oddsmith::run rapidcheck)
