// What a game on Windows may have before the samplers' headers: the macros of <windows.h>, and no 128-bit
// integer. The standard headers come first, since Microsoft's can bear these macros and GCC's cannot.
#pragma once

#include <bits/stdc++.h>

#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define pascal
#define small char
#define hyper long long
#define interface struct
#endif

#undef __SIZEOF_INT128__
#define __int128 unknown
#define __uint128_t unknown

// MinGW's <windows.h> leaves these out.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
