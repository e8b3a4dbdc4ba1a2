target_sources(scythe-codegen PRIVATE
  BlockSchedule.cpp
  BuildItemFunctions.cpp
  GroupMemory.cpp
  InlineMath.cpp
  LaneLoops.cpp
  NativeCPUCompiler.cpp
  PlanVariants.cpp
  PrefetchRows.cpp
  RetargetToHost.cpp
  Shapes.cpp
  SpreadPrivateMemory.cpp
  WidenCalls.cpp
  WidenControlFlow.cpp
  WidenMasks.cpp
  WidenMemory.cpp
  WidenValues.cpp
  WorkItemLoops.cpp)
