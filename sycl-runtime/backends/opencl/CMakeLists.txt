target_sources(scythe-runtime PRIVATE
  CPUDrivers.cpp
  Driver.cpp
  OpenCLDevice.cpp
  OpenCLInterop.cpp
  OpenCLMemory.cpp
  OpenCLProgram.cpp
  OpenCLStream.cpp)
