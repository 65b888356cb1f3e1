# Each library links only to those above it.
wrongcode_library(support)
wrongcode_library(search support)
wrongcode_library(execute support)
wrongcode_library(model support)
wrongcode_library(toolchain execute model)
wrongcode_library(kernel toolchain)
wrongcode_library(matrix kernel)
wrongcode_library(compare matrix)
wrongcode_library(oracle compare search)
wrongcode_library(localize oracle)
wrongcode_library(triage localize)
wrongcode_library(bisect triage)
wrongcode_library(reduce bisect)
wrongcode_library(baseline toolchain)
wrongcode_library(report reduce baseline)
wrongcode_library(upstream report)
wrongcode_library(hunt upstream)

target_link_libraries(wrongcode_support PUBLIC nlohmann_json::nlohmann_json PRIVATE Boost::headers ${XXHASH_LIBRARY})
target_link_libraries(wrongcode_upstream PRIVATE Boost::headers)
set_source_files_properties(support/launch.cpp PROPERTIES
  COMPILE_DEFINITIONS "BOOST_PROCESS_USE_STD_FS;BOOST_POSIX_HAS_VFORK=1" SKIP_PRECOMPILE_HEADERS ON)

# Only the helper links this. An object library, for nothing refers to a check or a pass by name. It does little
# work of its own, and Clang's headers take minutes to optimise.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS analysis/*.cpp)
add_library(wrongcode_analysis OBJECT ${sources})
target_compile_options(wrongcode_analysis PRIVATE -O0 -Wno-nonnull)
target_include_directories(wrongcode_analysis SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(wrongcode_analysis PUBLIC wrongcode_options clang-cpp LLVM)
