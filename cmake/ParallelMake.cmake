# `cmake --build` starts Make with one job, where Ninja takes every core. This script gives Make as many, unless it is
# told a number or runs under another Make.
set(parallel_make "${PROJECT_BINARY_DIR}/CMakeFiles/parallel-make")
if(PROJECT_IS_TOP_LEVEL AND CMAKE_GENERATOR STREQUAL "Unix Makefiles" AND NOT CMAKE_MAKE_PROGRAM STREQUAL parallel_make)
  file(WRITE "${parallel_make}" "#!/bin/sh
[ -n \"$MAKELEVEL$MAKEFLAGS\" ] || set -- \"-j$(nproc)\" \"$@\"
exec \"${CMAKE_MAKE_PROGRAM}\" \"$@\"
")
  file(CHMOD "${parallel_make}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
    WORLD_EXECUTE)
  set(CMAKE_MAKE_PROGRAM "${parallel_make}" CACHE FILEPATH "The program that builds" FORCE)
endif()
