target_sources(scythe-codegen PRIVATE
  FixRounding.cpp
  KeptIR.cpp
  LaunchFacts.cpp
  SpecializationConstants.cpp)
