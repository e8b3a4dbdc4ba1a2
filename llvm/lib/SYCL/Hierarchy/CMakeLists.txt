target_sources(scythe-codegen PRIVATE
  GroupBarriers.cpp
  GroupVariables.cpp
  LeaderSections.cpp
  LowerHierarchy.cpp
  Scopes.cpp
  StopFailedGroups.cpp)
