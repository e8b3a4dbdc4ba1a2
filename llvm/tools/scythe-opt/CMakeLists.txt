add_executable(scythe-opt scythe-opt.cpp)
target_link_libraries(scythe-opt PRIVATE scythe-codegen)
