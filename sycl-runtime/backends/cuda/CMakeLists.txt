target_sources(scythe-runtime PRIVATE CUDABackend.cpp CUDAGraph.cpp
  CUDATexture.cpp)
