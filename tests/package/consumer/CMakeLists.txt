# A separate project, which builds the examples as a user's project would.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(oddsmith GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(oddsmith)
else()
  find_package(oddsmith 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(game ${EXAMPLES}/game.cpp)
target_link_libraries(game PRIVATE oddsmith::sampling)
set_target_properties(game PROPERTIES EXPORT_COMPILE_COMMANDS ON)

add_executable(game_in_c ${EXAMPLES}/game.c)
target_link_libraries(game_in_c PRIVATE oddsmith::c)
target_compile_options(game_in_c PRIVATE -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror)

if(TARGET oddsmith::io)
  add_executable(engines ${EXAMPLES}/engines.cpp)
  target_link_libraries(engines PRIVATE oddsmith::battery oddsmith::io oddsmith::story)
endif()
