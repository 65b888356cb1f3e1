find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE wrongcode_options wrongcode_hunt GTest::gtest_main GTest::gmock
  ${RAPIDCHECK_LIBRARY})
include(GoogleTest)
gtest_discover_tests(unit_tests TEST_PREFIX unit. PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 120)

# Each `test_NAME() {` in an end-to-end script is a test of its own.
file(GLOB scripts CONFIGURE_DEPENDS e2e/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script ${scripts})
  get_filename_component(topic ${script} NAME_WE)
  file(STRINGS ${script} functions REGEX "^test_[a-z0-9_]+\\(\\) {$")
  list(TRANSFORM functions REPLACE "^test_|\\(.*" "")
  foreach(name ${functions})
    add_test(NAME ${topic}.${name}
      COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run-one" $<TARGET_FILE:wrongcode> ${script} test_${name})
    set_tests_properties(${topic}.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/programs" programs/*)
foreach(folder ${folders})
  add_test(NAME programs.${folder} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run-one" $<TARGET_FILE:wrongcode>
    "${CMAKE_CURRENT_SOURCE_DIR}/programs.sh" test_folder ${folder})
  set_tests_properties(programs.${folder} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

file(GLOB finds CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/found/*.c")
foreach(find ${finds})
  get_filename_component(name ${find} NAME_WE)
  add_test(NAME found.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run-one" $<TARGET_FILE:wrongcode>
    "${CMAKE_CURRENT_SOURCE_DIR}/found.sh" test_found ${name})
  set_tests_properties(found.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(pass_driver "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/passes.py")
add_test(NAME passes.each_has_cases COMMAND ${pass_driver})
set_tests_properties(passes.each_has_cases PROPERTIES TIMEOUT 120)
file(GLOB cases CONFIGURE_DEPENDS passes/*.txt)
foreach(file ${cases})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME passes.${name} COMMAND ${pass_driver} $<TARGET_FILE:wrongcode-clang> ${name})
  set_tests_properties(passes.${name} PROPERTIES TIMEOUT 120)
endforeach()
