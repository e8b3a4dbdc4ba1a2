add_executable(scythe-specialize scythe-specialize.cpp)
target_link_libraries(scythe-specialize PRIVATE scythe-codegen)
# It starts sooner without Clang's library.
target_link_options(scythe-specialize PRIVATE LINKER:--as-needed)
