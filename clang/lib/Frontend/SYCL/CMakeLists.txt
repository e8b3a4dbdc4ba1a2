add_library(scythe-frontend OBJECT
  DeviceCodeEmitter.cpp
  DevicePass.cpp
  HeaderCache.cpp
  HostOnlyBodies.cpp
  HostPass.cpp
  IntegrationHeader.cpp
  PassRunner.cpp
  PrecompiledHeader.cpp
  PredefinedMacros.cpp
  PrefixProbe.cpp
  UserPrecompiledHeader.cpp)
target_link_libraries(scythe-frontend PUBLIC scythe-compiler-settings)
target_precompile_headers(scythe-frontend REUSE_FROM scythe-sema)
