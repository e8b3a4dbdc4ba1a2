target_sources(scythe-runtime PRIVATE
  CacheSize.cpp
  CpuDevice.cpp
  CpuStream.cpp
  KernelLaunch.cpp
  KernelLibrary.cpp
  ThreadMemory.cpp
  ThreadPool.cpp)
target_compile_definitions(scythe-runtime PRIVATE
  SCYTHE_VERSION="${SCYTHE_VERSION}")
