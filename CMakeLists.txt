cmake_minimum_required(VERSION 3.25)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(Scythe LANGUAGES C CXX)
  set(SCYTHE_STANDALONE ON)
endif()

set(SCYTHE_VERSION 0.1.0)
set(SCYTHE_SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
set(SCYTHE_BINARY_DIR "${CMAKE_CURRENT_BINARY_DIR}")

include(cmake/ScytheLLVM.cmake)
include(cmake/ScytheTargets.cmake)

add_subdirectory(sycl-headers)
add_subdirectory(sycl-runtime)
add_subdirectory(llvm/lib/SYCL)
add_subdirectory(llvm/tools/scythe-opt)
add_subdirectory(clang/lib/Sema/SYCL)
add_subdirectory(clang/lib/Frontend/SYCL)
add_subdirectory(clang/lib/Driver/SYCL)
add_subdirectory(clang/tools/scythe-clang)
add_subdirectory(test)
