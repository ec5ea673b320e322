// std::from_chars. libc++ 19, which the workbench is built with, lacks it for floating-point numbers.
#pragma once

#include <charconv>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace oddsmith {

#ifdef __cpp_lib_to_chars
using std::from_chars;
#else
using fast_float::from_chars;
#endif

}  // namespace oddsmith
