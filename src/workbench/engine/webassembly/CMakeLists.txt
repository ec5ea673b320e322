# The workbench's engine as WebAssembly. tools/workbench configures this folder with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(oddsmith_webassembly LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../..)
set(library ${root}/src/oddsmith)
include(${root}/tools/cmake/settings.cmake)
include(${root}/tools/cmake/targets.cmake)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# The very headers that the program is built with, so that both give the same bytes. Each is linked into a folder of
# its own, as the system's C library lies beside them.
set(libraries /usr)
if(DEFINED ENV{ODDSMITH_CONDA})
  set(libraries $ENV{ODDSMITH_CONDA})
endif()
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(header boost/version.hpp Eigen/Core fast_float/fast_float.h fmt/format.h hwy/highway.h
    nlohmann/json.hpp toml++/toml.h unicode/utf8.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_include ${header} HINTS ${libraries}/include ${TOOLS}/include PATH_SUFFIXES eigen3 REQUIRED
    NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${${folder}_include}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
include_directories(${root}/src)
include_directories(SYSTEM ${headers})
add_compile_definitions(FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC BOOST_NO_CXX98_FUNCTION_BASE)
add_compile_options(-msimd128 -fwasm-exceptions -fopenmp-simd -fno-trapping-math -Wno-pass-failed
  -ffile-prefix-map=${root}=)

add_executable(engine exports.cpp fold_name.cpp one_core.cpp)

# part(NAME LEVEL patterns...) compiles files of the library as one unit.
function(part name level)
  list(TRANSFORM ARGN PREPEND ${library}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  oddsmith_compile_alone(${sources})
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE ${level})
  target_link_libraries(engine PRIVATE ${name})
endfunction()

# What plays is compiled for speed, and the rest for size.
foreach(name formula ink players routes stats story threads)
  part(${name} -O2 ${name}/*.cpp)
endforeach()
part(base -O2 base/*.cpp parallel/driver.cpp simd/*.cpp tuner/*.cpp rare/*.cpp batch/shell.cpp)
part(io -Os io/toml_value.cpp io/world_file.cpp io/world/*.cpp io/sweepweave/*.cpp io/ink/*.cpp)
part(run -Os run/options.cpp run/packing.cpp run/ranges.cpp run/work.cpp run/story/*.cpp)
part(report -Os report/json.cpp report/json_writer.cpp report/story/*.cpp report/ink/*.cpp)
part(html -Os report/html/*.cpp report/text/*.cpp)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${library}/report/html/templates ${library}/report/html/templates/*)
oddsmith_embed(html embedded_templates.inc ${library}/report/html/templates ${templates})

file(GLOB desk CONFIGURE_DEPENDS ../*.cpp)
target_sources(engine PRIVATE ${desk})
target_compile_options(engine PRIVATE -Os)
set_target_properties(engine PROPERTIES SUFFIX .mjs)
# At -O2 the link runs wasm-opt, and conda-forge's is too old for this Emscripten.
target_link_options(engine PRIVATE -O1 -msimd128 -fwasm-exceptions --no-entry
  -sEXPORTED_FUNCTIONS=_size_buffer,_answer_call -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -Wl,--stack-first)
