target_sources(scythe-runtime PRIVATE HIPBackend.cpp)
