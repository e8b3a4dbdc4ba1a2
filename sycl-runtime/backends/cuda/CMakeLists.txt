target_sources(scythe-runtime PRIVATE)
