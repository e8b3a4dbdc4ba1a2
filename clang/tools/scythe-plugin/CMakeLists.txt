add_library(scythe-plugin MODULE Plugin.cpp)
set_target_properties(scythe-plugin PROPERTIES OUTPUT_NAME ScytheSema PREFIX "")
# The same symbols as for an object library, so that the header can be reused.
set_target_properties(scythe-plugin PROPERTIES DEFINE_SYMBOL "")
target_link_libraries(scythe-plugin PRIVATE scythe-sema)
target_precompile_headers(scythe-plugin REUSE_FROM scythe-sema)
