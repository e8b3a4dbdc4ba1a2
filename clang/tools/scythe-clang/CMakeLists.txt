add_executable(scythe-clang main.cpp)
set_target_properties(scythe-clang PROPERTIES OUTPUT_NAME clang++)
target_link_libraries(scythe-clang PRIVATE
  scythe-driver scythe-frontend scythe-sema scythe-codegen)
add_dependencies(scythe-clang scythe-runtime scythe-specialize)
