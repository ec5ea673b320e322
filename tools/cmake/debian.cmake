# `cpack` in the build folder makes oddsmith_VERSION_ARCH.deb.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Oddsmith authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Tests storyworlds, audits dice logs and compares random number generators.
Also has samplers for games, as C++ headers and as a C library, and the
firmware of an LED table.")

# Depends and the shlibs file come from the binaries.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# What the firmware commands run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "avr-libc, avrdude, g++, gcc-avr, libsimavr-dev")

# What `batch submit` runs, and what a project that links the engines may need.
file(STRINGS tools/setup/program.txt suggested REGEX "-dev$")
list(FILTER suggested EXCLUDE REGEX "boost|cli11|eigen|xbyak") # Headers alone, and none that ours include.
list(JOIN suggested ", " suggested)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "slurm-client, cmake, pkg-config, ${suggested}")

include(CPack)
