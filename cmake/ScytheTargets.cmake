# Settings that Scythe's own targets share.

option(SCYTHE_WERROR "Treat warnings in Scythe's sources as errors" OFF)
option(SCYTHE_ENABLE_ASSERTIONS "Check invariants, whatever the build type" ON)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${SCYTHE_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${SCYTHE_BINARY_DIR}/lib")

add_compile_options(-Wall -Wextra $<$<BOOL:${SCYTHE_WERROR}>:-Werror>)
add_compile_options($<IF:$<BOOL:${SCYTHE_ENABLE_ASSERTIONS}>,-UNDEBUG,-DNDEBUG>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # A timestamp in a precompiled header would defeat ccache.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

add_library(scythe-compiler-settings INTERFACE)
target_include_directories(scythe-compiler-settings INTERFACE
  "${SCYTHE_SOURCE_DIR}/llvm/include" "${SCYTHE_SOURCE_DIR}/clang/include"
  "${SCYTHE_SOURCE_DIR}/sycl-headers" "${SCYTHE_SOURCE_DIR}/compat")
# The compiler spends its time in LLVM's libraries, so -O1 costs it little and
# builds much sooner.
target_compile_options(scythe-compiler-settings INTERFACE
  -O1 -fno-exceptions -fvisibility-inlines-hidden)
target_link_libraries(scythe-compiler-settings INTERFACE scythe-llvm-libraries)
