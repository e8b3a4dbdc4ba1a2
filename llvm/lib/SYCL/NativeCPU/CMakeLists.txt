target_sources(scythe-codegen PRIVATE
  BuildItemFunctions.cpp
  GroupMemory.cpp
  NativeCPUCompiler.cpp
  PlanVariants.cpp
  RetargetToHost.cpp
  WorkItemLoops.cpp)
