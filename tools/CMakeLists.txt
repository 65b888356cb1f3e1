file(GLOB sources CONFIGURE_DEPENDS wrongcode/*.cpp)
add_executable(wrongcode ${sources})
wrongcode_target(wrongcode)
target_link_libraries(wrongcode PRIVATE wrongcode_explain wrongcode_hunt CLI11::CLI11)
# It only reads options and prints, and CLI11 is slow to optimise.
target_compile_options(wrongcode PRIVATE $<$<CONFIG:Release>:-Og>)
install(TARGETS wrongcode DESTINATION bin)

# It does little work of its own, and Clang's headers take minutes to optimise.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS wrongcode-clang/*.cpp)
add_executable(wrongcode-clang ${sources})
# Or clang-tidy follows every call from main in its search for exceptions, and never ends.
set_source_files_properties(wrongcode-clang/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(wrongcode-clang PRIVATE -O0 -Wno-nonnull)
target_include_directories(wrongcode-clang PRIVATE .)
target_include_directories(wrongcode-clang SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(wrongcode-clang PRIVATE wrongcode_options clang-cpp LLVM)
set_target_properties(wrongcode-clang PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wrongcode-clang DESTINATION bin)
