find_package(GIF REQUIRED)
oddsmith_test(report GIF::GIF oddsmith::report)
