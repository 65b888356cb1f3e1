# Each library links only to those above it.
wrongcode_library(support)
wrongcode_library(search support)
wrongcode_library(execute support)
wrongcode_library(toolchain execute)
wrongcode_library(kernel toolchain)
wrongcode_library(matrix kernel)
wrongcode_library(compare matrix)
wrongcode_library(triage compare)
wrongcode_library(bisect triage search)
wrongcode_library(reduce bisect)
wrongcode_library(report reduce)

target_link_libraries(wrongcode_support PUBLIC nlohmann_json::nlohmann_json PRIVATE Boost::headers ${XXHASH_LIBRARY})
target_link_libraries(wrongcode_report PRIVATE Boost::headers)
set_source_files_properties(support/launch.cpp PROPERTIES
  COMPILE_DEFINITIONS "BOOST_PROCESS_USE_STD_FS;BOOST_POSIX_HAS_VFORK=1" SKIP_PRECOMPILE_HEADERS ON)

# Only the helper links these. Object libraries, for nothing refers to a check or a pass by name. They do little
# work of their own, and Clang's headers take minutes to optimise.
function(wrongcode_helper_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(wrongcode_${name} OBJECT ${sources})
  target_compile_options(wrongcode_${name} PRIVATE -O0 -Wno-nonnull)
  target_include_directories(wrongcode_${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
  target_link_libraries(wrongcode_${name} PUBLIC wrongcode_options clang-cpp LLVM)
endfunction()
wrongcode_helper_library(analysis analysis/*.cpp analysis/checks/*.cpp)
wrongcode_helper_library(rewriting analysis/source/*.cpp analysis/passes/*.cpp)
