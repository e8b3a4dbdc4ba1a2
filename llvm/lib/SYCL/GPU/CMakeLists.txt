target_sources(scythe-codegen PRIVATE
  AMDGCN.cpp
  AlignLocalRows.cpp
  BreakConstantCycles.cpp
  CoverRanges.cpp
  DeviceLibrary.cpp
  ExpandWideConversions.cpp
  GPUTarget.cpp
  LowerMath.cpp
  LowerWorkItems.cpp
  MakeReducible.cpp
  NVPTX.cpp
  NVPTXAtomics.cpp
  NVPTXPrintf.cpp
  RepairLibclc.cpp
  SuggestUnrolling.cpp
  Toolkit.cpp)
