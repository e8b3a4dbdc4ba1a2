# Finds Clang and LLVM. The rest of the build knows them only as the target
# scythe-llvm-libraries and the variables set here.

set(SCYTHE_CLANG_VERSION 22)

find_package(LLVM ${SCYTHE_CLANG_VERSION}.1 REQUIRED CONFIG
  HINTS /usr/lib/llvm-${SCYTHE_CLANG_VERSION})
find_library(SCYTHE_CLANG_LIBRARY clang-cpp REQUIRED
  HINTS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
set(SCYTHE_LLVM_PREFIX "${LLVM_INSTALL_PREFIX}")

add_library(scythe-llvm-libraries INTERFACE)
target_include_directories(scythe-llvm-libraries SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS})
target_link_libraries(scythe-llvm-libraries INTERFACE
  "${SCYTHE_CLANG_LIBRARY}" LLVM)
if(NOT LLVM_ENABLE_ASSERTIONS)
  # LLVM's inline functions must agree with the libraries we load.
  target_compile_definitions(scythe-llvm-libraries INTERFACE NDEBUG)
endif()
