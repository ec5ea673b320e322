# The workbench's engine for this machine, so that it can be tested and linted as all else is.
oddsmith_folder_sources(sources)
add_library(workbench_engine STATIC ${sources})
target_link_libraries(workbench_engine PUBLIC oddsmith::report PRIVATE oddsmith::batch)
oddsmith_optimise_less(workbench_engine -O0)

# Nothing here could link these.
add_library(workbench_webassembly OBJECT webassembly/exports.cpp webassembly/one_core.cpp)
target_link_libraries(workbench_webassembly PRIVATE workbench_engine)
target_compile_options(workbench_webassembly PRIVATE -O0)
