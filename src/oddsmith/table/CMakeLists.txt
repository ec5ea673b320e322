oddsmith_library(table PUBLIC oddsmith::parallel PRIVATE oddsmith::simd)
target_compile_options(oddsmith_table PRIVATE -falign-loops=64) # Or its speed turns on where the linker puts it.
