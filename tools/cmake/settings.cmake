# Compiler settings and the libraries that several folders share. None of it reaches a project that embeds
# Oddsmith: plain variables and compile options end with this directory.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

if(NOT MSVC)
  # A fused multiply-add rounds differently, so one seed would give different results on different CPUs.
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
endif()
if(ODDSMITH_WERROR)
  add_compile_options(-Werror)
endif()
if(ODDSMITH_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options(-Wno-deprecated-declarations) # Clang calls libstdc++ 12's own stable_sort deprecated.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(ODDSMITH_CONDA)
  # A cluster's modules set TBB_ROOT and the like.
  set(CMAKE_FIND_USE_PACKAGE_ROOT_PATH OFF)
  list(PREPEND CMAKE_PREFIX_PATH ${ODDSMITH_CONDA})
endif()

if(ODDSMITH_ENGINES)
  find_package(Boost REQUIRED CONFIG)
  find_package(fmt REQUIRED)
  find_package(hwy REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(PkgConfig REQUIRED)
endif()
