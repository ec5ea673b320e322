# For a build on conda-forge's packages. An install carries the libraries that the program loads, so that it outlives
# the environment, and `cpack` makes an archive of the program alone.

set(bundle ${ODDSMITH_CONDA}/bin/python -I ${PROJECT_SOURCE_DIR}/tools/cmake/bundle.py)
list(JOIN bundle "\" \"" bundle)
install(CODE "execute_process(COMMAND \"${bundle}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
  ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_DATADIR} COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME oddsmith-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} oddsmith program /)
include(CPack)
