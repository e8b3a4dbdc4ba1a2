# All of Scythe, whether it is built alone or inside llvm-project.

set(SCYTHE_VERSION 0.1.0)
get_filename_component(SCYTHE_SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

include("${CMAKE_CURRENT_LIST_DIR}/ScytheLLVM.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ScytheTargets.cmake")

foreach(folder
    sycl-headers
    sycl-runtime
    llvm/lib/SYCL
    llvm/tools/scythe-opt
    llvm/tools/scythe-specialize
    clang/lib/Sema/SYCL
    clang/lib/Frontend/SYCL
    clang/lib/Driver/SYCL
    clang/tools/scythe-clang
    clang/tools/scythe-plugin
    test)
  add_subdirectory("${SCYTHE_SOURCE_DIR}/${folder}"
    "${SCYTHE_BINARY_DIR}/${folder}")
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/ScytheInstall.cmake")
