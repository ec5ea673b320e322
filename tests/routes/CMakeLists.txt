oddsmith_test(routes oddsmith::io oddsmith::routes)
target_sources(routes_test PRIVATE ../story/generated_world.cpp ../ink/generated_story.cpp ../ink/reading.cpp)
