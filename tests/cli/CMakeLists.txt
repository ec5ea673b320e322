oddsmith_test(cli nlohmann_json::nlohmann_json oddsmith::batch)
add_dependencies(cli_test oddsmith)
