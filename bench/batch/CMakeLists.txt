oddsmith_benchmark(batch oddsmith::os)
target_compile_definitions(batch_bench PRIVATE ODDSMITH_PROGRAM="${PROJECT_BINARY_DIR}/oddsmith")
add_dependencies(batch_bench oddsmith)
