add_library(scythe-frontend OBJECT
  CacheFolder.cpp
  CacheSettings.cpp
  DeviceCodeEmitter.cpp
  DeviceCompilation.cpp
  DeviceLibraryFile.cpp
  DirectiveCache.cpp
  FrontendRunner.cpp
  FunctionAddresses.cpp
  HeaderCache.cpp
  HostCompilation.cpp
  HostOnlyBodies.cpp
  IntegrationHeader.cpp
  LibraryScratch.cpp
  ModuleFile.cpp
  PrecompileAction.cpp
  PrecompiledHeader.cpp
  PredefinedMacros.cpp
  PrefixBuilder.cpp
  PrefixChoice.cpp
  PrefixProbe.cpp
  PrefixReplay.cpp
  PrefixSurvey.cpp
  PrefixTracing.cpp
  SourceOrderConsumer.cpp
  UserPrecompiledHeader.cpp
  X86Builtins.cpp)
target_link_libraries(scythe-frontend PUBLIC scythe-compiler-settings)
target_precompile_headers(scythe-frontend REUSE_FROM scythe-sema)
