oddsmith_test(players oddsmith::io oddsmith::ink oddsmith::players)
