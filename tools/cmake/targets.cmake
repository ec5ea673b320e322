# One folder is one target, made of the .cpp files in it.

function(oddsmith_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Highway compiles a file once for each SIMD target by including it again, which needs a unit of its own.
function(oddsmith_compile_alone)
  list(FILTER ARGN INCLUDE REGEX "_simd(_test|_bench)?\\.cpp$")
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

function(oddsmith_folder_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  # A subfolder with a CMakeLists.txt is a target of its own.
  file(GLOB nested */CMakeLists.txt)
  foreach(list IN LISTS nested)
    cmake_path(GET list PARENT_PATH folder)
    file(GLOB_RECURSE theirs ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  oddsmith_compile_alone(${sources})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# oddsmith_library(NAME [SHARED] [PUBLIC libraries...] [PRIVATE libraries...]) defines oddsmith::NAME, which is
# also a component of the installed package.
function(oddsmith_library name)
  cmake_parse_arguments(arg "SHARED" "" "PUBLIC;PRIVATE" ${ARGN})
  oddsmith_folder_sources(sources)
  set(includes $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  if(arg_SHARED)
    add_library(oddsmith_${name} SHARED ${sources})
    target_include_directories(oddsmith_${name} PUBLIC ${includes})
    target_link_libraries(oddsmith_${name} PRIVATE ${arg_PRIVATE})
  elseif(sources)
    add_library(oddsmith_${name} STATIC ${sources})
    target_include_directories(oddsmith_${name} PUBLIC ${includes})
    target_link_libraries(oddsmith_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_compile_features(oddsmith_${name} PUBLIC cxx_std_20)
    # Each unit compiles the same templates again, so one is quickest.
    set_target_properties(oddsmith_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  else()
    add_library(oddsmith_${name} INTERFACE)
    target_include_directories(oddsmith_${name} INTERFACE ${includes})
    target_link_libraries(oddsmith_${name} INTERFACE ${arg_PUBLIC})
    target_compile_features(oddsmith_${name} INTERFACE cxx_std_17)
  endif()
  add_library(oddsmith::${name} ALIAS oddsmith_${name})
  set_property(GLOBAL APPEND PROPERTY ODDSMITH_LIBRARIES ${name})
endfunction()

# oddsmith_embed(TARGET OUTPUT FOLDER paths...) lets the target include OUTPUT, which lists the text files
# under FOLDER as {"path", "text"}, for an array.
function(oddsmith_embed target output folder)
  set(entries "")
  foreach(path IN LISTS ARGN)
    file(READ ${folder}/${path} text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# For code that takes longer to compile than it ever does to run: JSON, flags and most tests.
function(oddsmith_optimise_less target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
endfunction()

# oddsmith_test(NAME [OPTIMISED] libraries...) defines NAME_test, whose cases carry the CTest label NAME.
function(oddsmith_test name)
  cmake_parse_arguments(arg "OPTIMISED" "" "" ${ARGN})
  oddsmith_folder_sources(sources)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support GTest::gmock GTest::gtest_main ${arg_UNPARSED_ARGUMENTS})
  oddsmith_optimise_less(${name}_test -O$<BOOL:${arg_OPTIMISED}>)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

# oddsmith_benchmark(NAME libraries...) defines bench/NAME_bench in the build folder.
function(oddsmith_benchmark name)
  oddsmith_folder_sources(sources)
  add_executable(${name}_bench ${sources})
  target_include_directories(${name}_bench PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_bench PRIVATE benchmark::benchmark_main ${ARGN})
  target_compile_definitions(${name}_bench PRIVATE ODDSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks ${name}_bench)
endfunction()
