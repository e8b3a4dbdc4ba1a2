target_sources(scythe-codegen PRIVATE
  CompileForSPIRV.cpp
  EraseMemoryTypes.cpp
  ExpandOperations.cpp
  FlattenVariables.cpp
  LegalizeSignatures.cpp
  LowerAtomics.cpp
  LowerFaultsAtBarriers.cpp
  LowerMath.cpp
  LowerPrintf.cpp
  LowerWorkItems.cpp
  Partition.cpp
  SplitComposites.cpp
  SplitIntegers.cpp
  Subset.cpp
  ValueSplitter.cpp
  Writers.cpp)
