# What the CUDA and HIP back ends share.
target_sources(scythe-runtime PRIVATE
  Driver.cpp
  EventPool.cpp
  GPUDevice.cpp
  GPUProgram.cpp
  GPUStream.cpp)
