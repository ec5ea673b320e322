oddsmith_library(formula PUBLIC oddsmith::simd oddsmith::stats)
# Lets the compiler vectorise the branch-free functions of float_math.h. Neither flag changes a result.
set_property(SOURCE machine_simd.cpp PROPERTY COMPILE_OPTIONS -fopenmp-simd -fno-trapping-math
  $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>) # Clang tells of each loop that it leaves as it is.
# Xbyak is a header alone, whose names should reach no other file.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
  target_include_directories(oddsmith_formula SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
  set_property(SOURCE native/machine_code.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endif()
