# LLVM's build adds each folder of llvm/tools by itself. This one leads it to
# scythe/ at the top of llvm-project.
if(NOT TARGET clang)
  message(STATUS "Scythe is left out: it needs clang in LLVM_ENABLE_PROJECTS")
  return()
endif()

# A prefix of its own below LLVM's, so that bin/clang++ stays the stock one.
set(SCYTHE_BINARY_DIR "${LLVM_BINARY_DIR}/scythe")
set(SCYTHE_INSTALL_DIR scythe)
include(../../../scythe/cmake/Scythe.cmake)
