find_package(Threads REQUIRED)

add_library(scythe-runtime SHARED
  DriverLibrary.cpp
  Grid.cpp
  Image.cpp
)
set_target_properties(scythe-runtime PROPERTIES
  OUTPUT_NAME scythe
  VERSION ${SCYTHE_VERSION}
  SOVERSION 0
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(scythe-runtime
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${SCYTHE_SOURCE_DIR}/sycl-headers")
target_compile_options(scythe-runtime PRIVATE -O2)
target_link_libraries(scythe-runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# Each adds its sources to scythe-runtime.
foreach(backend cpu cuda gpu hip opencl)
  add_subdirectory(backends/${backend})
endforeach()
