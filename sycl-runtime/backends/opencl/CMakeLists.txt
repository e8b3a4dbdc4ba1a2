target_sources(scythe-runtime PRIVATE
  BufferAddresses.cpp
  CPUDrivers.cpp
  Driver.cpp
  IntelUSM.cpp
  ListedMemory.cpp
  OpenCLDevice.cpp
  OpenCLInterop.cpp
  OpenCLMemory.cpp
  OpenCLProgram.cpp
  OpenCLStream.cpp
  SVM.cpp)
