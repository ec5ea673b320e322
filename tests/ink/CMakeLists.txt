oddsmith_test(ink oddsmith::io oddsmith::ink nlohmann_json::nlohmann_json)
