target_sources(scythe-codegen PRIVATE
  AMDGCN.cpp
  DeviceLibrary.cpp
  GPUTarget.cpp
  LowerMath.cpp
  LowerWorkItems.cpp
  NVPTX.cpp
  NVPTXAtomics.cpp
  NVPTXPrintf.cpp
  Toolkit.cpp)
