find_package(GIF REQUIRED)
oddsmith_library(report PUBLIC nlohmann_json::nlohmann_json oddsmith::html oddsmith::run PRIVATE GIF::GIF)
oddsmith_optimise_less(oddsmith_report -O1)
# Each unit compiles the same JSON and fmt templates again, so fewer units are quicker.
set_target_properties(oddsmith_report PROPERTIES UNITY_BUILD_BATCH_SIZE 48)
add_subdirectory(text)
add_subdirectory(html)
