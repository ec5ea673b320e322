oddsmith_test(sampling OPTIMISED oddsmith::sampling)
find_program(CLANG_PROGRAM NAMES clang++-19 clang++ NAMES_PER_DIR REQUIRED)
target_compile_definitions(sampling_test PRIVATE ODDSMITH_CLANG="${CLANG_PROGRAM}")
