target_sources(scythe-codegen PRIVATE
  AllocateStaticLocalMemory.cpp
  BuildEntryPoints.cpp
  Builtins.cpp
  DeviceCompiler.cpp
  FinishEntryPoints.cpp
  ImageWriter.cpp
  InlineIntoKernels.cpp
  KernelFacts.cpp
  LowerFaults.cpp
  LowerLibraryCalls.cpp
  MarkUsedAspects.cpp
  NumberFaults.cpp
  ObjectUses.cpp
  Pipeline.cpp
  RunGuarded.cpp
  RunTool.cpp
  SeparateStrides.cpp)
