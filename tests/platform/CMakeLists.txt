oddsmith_test(platform oddsmith::platform)
