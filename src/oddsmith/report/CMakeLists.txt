find_package(GIF REQUIRED)
oddsmith_library(report PUBLIC nlohmann_json::nlohmann_json oddsmith::html oddsmith::run PRIVATE GIF::GIF)
oddsmith_optimise_less(oddsmith_report -O1)
set_target_properties(oddsmith_report PROPERTIES UNITY_BUILD_BATCH_SIZE 48) # One would need too much memory.
add_subdirectory(text)
add_subdirectory(html)
