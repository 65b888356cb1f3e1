# For find_package(wrongcode). See docs/ci.md.
get_filename_component(WRONGCODE_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/wrongcode" ABSOLUTE)

# wrongcode_add_test(NAME name KERNELS path... [BASELINE file] [USE target...] [OPTIONS option...] [FLAGS flag...])
function(wrongcode_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;BASELINE" "KERNELS;USE;OPTIONS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "wrongcode_add_test does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_NAME OR NOT arg_KERNELS)
    message(FATAL_ERROR "wrongcode_add_test needs a NAME and KERNELS")
  endif()
  if(arg_BASELINE)
    list(APPEND arg_OPTIONS --baseline "${arg_BASELINE}")
  endif()
  foreach(target IN LISTS arg_USE)
    set(folders "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
    set(macros "$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_DEFINITIONS>")
    list(APPEND arg_FLAGS "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
      "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>")
  endforeach()
  list(PREPEND arg_FLAGS --)
  string(MAKE_C_IDENTIFIER "${arg_NAME}" stem)
  # From the source folder, so that reports and baselines name the kernels as they are named here.
  add_test(NAME "${arg_NAME}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS
    COMMAND "${WRONGCODE_EXECUTABLE}" run ${arg_KERNELS} --json "${CMAKE_CURRENT_BINARY_DIR}/${stem}.wrongcode.json"
      ${arg_OPTIONS} "$<FILTER:${arg_FLAGS},INCLUDE,.>")
  # It uses every core.
  set_tests_properties("${arg_NAME}" PROPERTIES LABELS wrongcode RUN_SERIAL TRUE)
endfunction()
