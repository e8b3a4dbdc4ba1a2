# A fork's llvm/tools enters this folder by itself, ahead of Scythe's build.
if(NOT TARGET scythe-codegen OR TARGET scythe-specialize)
  return()
endif()

add_executable(scythe-specialize scythe-specialize.cpp)
target_link_libraries(scythe-specialize PRIVATE scythe-codegen)
target_compile_definitions(scythe-specialize PRIVATE
  SCYTHE_LLVM_PREFIX="${SCYTHE_LLVM_PREFIX}")
# It starts sooner without Clang's library.
target_link_options(scythe-specialize PRIVATE LINKER:--as-needed)
