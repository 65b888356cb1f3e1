# Options that every target shares, and one precompiled header for all of them.
add_library(wrongcode_options INTERFACE)
# GCC reports overlaps, overreads and dangling references that are not there (GCC bugs 105329, 107532 and others).
target_compile_options(wrongcode_options INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overread -Wno-maybe-uninitialized -Wno-array-bounds
  -Wno-dangling-reference>)
target_compile_definitions(wrongcode_options INTERFACE WRONGCODE_VERSION="${PROJECT_VERSION}"
  WRONGCODE_LLVM_MAJOR="${LLVM_VERSION_MAJOR}")
target_include_directories(wrongcode_options INTERFACE "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(wrongcode_options INTERFACE fmt::fmt spdlog::spdlog Threads::Threads)

file(CONFIGURE OUTPUT pch.cpp CONTENT "")
add_library(wrongcode_pch OBJECT "${PROJECT_BINARY_DIR}/pch.cpp")
target_link_libraries(wrongcode_pch PRIVATE wrongcode_options)
target_precompile_headers(wrongcode_pch PRIVATE <algorithm> <chrono> <condition_variable> <deque> <filesystem>
  <fmt/format.h> <functional> <map> <memory> <mutex> <optional> <set> <string> <unordered_map> <unordered_set>
  <vector>)

function(wrongcode_target name)
  target_link_libraries(${name} PRIVATE wrongcode_options)
  target_precompile_headers(${name} REUSE_FROM wrongcode_pch)
endfunction()

# wrongcode_library(NAME [LIBRARY...]): every source in lib/NAME, linked to the libraries named.
function(wrongcode_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/${name}/*.cpp")
  add_library(wrongcode_${name} STATIC ${sources})
  wrongcode_target(wrongcode_${name})
  list(TRANSFORM ARGN PREPEND wrongcode_)
  target_link_libraries(wrongcode_${name} PUBLIC ${ARGN})
endfunction()
