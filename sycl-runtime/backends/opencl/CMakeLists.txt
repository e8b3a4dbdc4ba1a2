target_sources(scythe-runtime PRIVATE
  CPUDrivers.cpp
  Driver.cpp
  OpenCLDevice.cpp
  OpenCLInterop.cpp
  OpenCLProgram.cpp
  OpenCLStream.cpp)
