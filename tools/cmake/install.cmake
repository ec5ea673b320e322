# What `cmake --install` puts in place. Each library is exported alone, with a list of what it links, so that
# find_package(oddsmith) looks for the dependencies of the requested components only.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/oddsmith)
set(package_components "")
set(package_needs "")

function(oddsmith_install_component name target)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT oddsmith-${name} ${ARGN})
  install(EXPORT oddsmith-${name} NAMESPACE oddsmith:: DESTINATION ${package_folder})
  set(package_components ${package_components} ${name} PARENT_SCOPE)
endfunction()

get_property(libraries GLOBAL PROPERTY ODDSMITH_LIBRARIES)
foreach(name IN LISTS libraries)
  oddsmith_install_component(${name} oddsmith_${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  get_property(needs TARGET oddsmith_${name} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER needs EXCLUDE REGEX "BUILD_INTERFACE")
  list(TRANSFORM needs REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  string(APPEND package_needs "  set(needs_of_${name} \"${needs}\")\n")
  foreach(need IN LISTS needs)
    if(need MATCHES "^PkgConfig::(.*)")
      string(APPEND package_needs "  set(module_of_${CMAKE_MATCH_1} ${${CMAKE_MATCH_1}_MODULE_NAME})\n")
    endif()
  endforeach()
endforeach()

# The public headers are those that docs/install.md names, and all that they include.
file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/src src/oddsmith/c/oddsmith.h src/oddsmith/random/*.h src/oddsmith/sampling/*.h)
if(ODDSMITH_ENGINES)
  foreach(name base/error battery/battery battery/generators dice/audit io/dice_log/dice_log io/loot/loot_table
      io/world_file odds/odds os/files stats/interval story/threadtest table/run)
    list(APPEND headers oddsmith/${name}.h)
  endforeach()
endif()
set(installed "")
while(headers)
  list(POP_FRONT headers header)
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES src/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/${header})
  file(STRINGS src/${header} includes REGEX "^#include \"oddsmith/")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(APPEND headers ${includes})
  list(REMOVE_ITEM headers ${installed})
endwhile()

if(ODDSMITH_ENGINES)
  oddsmith_install_component(program oddsmith COMPONENT program)
  # The pages link to each other and to the examples, so these keep the layout of the checkout.
  install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/oddsmith COMPONENT program PATTERN __pycache__ EXCLUDE)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/oddsmith COMPONENT program)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/oddsmith RENAME copyright)

configure_file(tools/cmake/oddsmith-config.cmake.in cmake-package/oddsmith-config.cmake @ONLY)
write_basic_package_version_file(cmake-package/oddsmith-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/cmake-package/ DESTINATION ${package_folder})
