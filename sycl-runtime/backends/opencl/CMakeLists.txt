target_sources(scythe-runtime PRIVATE
  Driver.cpp
  OpenCLDevice.cpp
  OpenCLProgram.cpp
  OpenCLStream.cpp
  PoCL.cpp)
