# The workbench's engine for this machine, so that it can be tested and linted as all else is.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(workbench_engine STATIC ${sources} webassembly/exports.cpp)
target_link_libraries(workbench_engine PUBLIC oddsmith::report PRIVATE oddsmith::batch)
oddsmith_optimise_less(workbench_engine -O0)
