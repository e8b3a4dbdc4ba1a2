# A fork's llvm/tools enters this folder by itself, ahead of Scythe's build.
if(NOT TARGET scythe-codegen OR TARGET scythe-opt)
  return()
endif()

add_executable(scythe-opt scythe-opt.cpp)
target_link_libraries(scythe-opt PRIVATE scythe-codegen)
target_compile_definitions(scythe-opt PRIVATE
  SCYTHE_LLVM_PREFIX="${SCYTHE_LLVM_PREFIX}")
