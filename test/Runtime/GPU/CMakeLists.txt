# Recording drivers, under the names that the runtime loads.
foreach(name cuda amdhip64)
  add_library(scythe-mock-${name} MODULE Inputs/mock-driver.cpp)
  set_target_properties(scythe-mock-${name} PROPERTIES
    OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${SCYTHE_BINARY_DIR}/test/mock-drivers")
endforeach()
set_target_properties(scythe-mock-cuda PROPERTIES SUFFIX .so.1)
set_target_properties(scythe-mock-amdhip64 PROPERTIES SUFFIX .so.7)
target_compile_definitions(scythe-mock-amdhip64 PRIVATE HIP)
