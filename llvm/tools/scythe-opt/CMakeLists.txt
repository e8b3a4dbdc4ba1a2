# llvm-project comes by this folder too, but Scythe adds it with its settings.
if(NOT SCYTHE_SOURCE_DIR)
  return()
endif()

# A fork's llvm/tools enters this folder by itself, ahead of Scythe's build.
if(NOT TARGET scythe-codegen OR TARGET scythe-opt)
  return()
endif()

add_executable(scythe-opt scythe-opt.cpp)
target_link_libraries(scythe-opt PRIVATE scythe-codegen)
target_compile_definitions(scythe-opt PRIVATE
  SCYTHE_LLVM_PREFIX="${SCYTHE_LLVM_PREFIX}")
