# Each library links only to those above it.
wrongcode_library(support)
wrongcode_library(execute support)
wrongcode_library(toolchain execute)
wrongcode_library(kernel toolchain)
wrongcode_library(matrix kernel)
wrongcode_library(compare matrix)
wrongcode_library(report compare)

target_link_libraries(wrongcode_support PUBLIC nlohmann_json::nlohmann_json PRIVATE Boost::headers ${XXHASH_LIBRARY})
set_source_files_properties(support/launch.cpp PROPERTIES
  COMPILE_DEFINITIONS "BOOST_PROCESS_USE_STD_FS;BOOST_POSIX_HAS_VFORK=1" SKIP_PRECOMPILE_HEADERS ON)
