oddsmith_test(ink oddsmith::io oddsmith::ink oddsmith::players nlohmann_json::nlohmann_json)
