target_sources(scythe-runtime PRIVATE
  CPUDrivers.cpp
  Driver.cpp
  OpenCLDevice.cpp
  OpenCLProgram.cpp
  OpenCLStream.cpp)
