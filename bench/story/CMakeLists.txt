find_package(Python3 REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
oddsmith_benchmark(story oddsmith::io oddsmith::players oddsmith::rare oddsmith::story fmt::fmt PkgConfig::muparser)

# The hand-written peers get the compiler's best for this very CPU, which doubles the speed of mt19937.
file(GLOB hand_written CONFIGURE_DEPENDS hand_written/*.cpp)
set_source_files_properties(${hand_written} PROPERTIES COMPILE_OPTIONS "-O3;-march=native"
  SKIP_UNITY_BUILD_INCLUSION ON)

# Every world goes into one folder, where this program and the suite find it by name.
set(worlds ${CMAKE_CURRENT_BINARY_DIR}/worlds)
target_compile_definitions(story_bench PRIVATE ODDSMITH_WORLDS_DIR="${worlds}")
file(GLOB written CONFIGURE_DEPENDS worlds/*.toml)
foreach(example six spider tavern web)
  list(APPEND written ${PROJECT_SOURCE_DIR}/examples/${example}.toml)
endforeach()
foreach(world IN LISTS written)
  cmake_path(GET world FILENAME name)
  configure_file(${world} ${worlds}/${name} COPYONLY)
endforeach()
foreach(verbs 16 6000 15000)
  add_custom_command(OUTPUT ${worlds}/wide${verbs}.toml DEPENDS wide_world.py
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/wide_world.py ${verbs} ${worlds}/wide${verbs}.toml)
  target_sources(story_bench PRIVATE ${worlds}/wide${verbs}.toml)
endforeach()
