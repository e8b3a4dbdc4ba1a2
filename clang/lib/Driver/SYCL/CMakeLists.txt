add_library(scythe-driver OBJECT
  Build.cpp
  CompileCommands.cpp
  DeviceLink.cpp
  DeviceOutputs.cpp
  Driver.cpp
  Embedding.cpp
  ForeignHost.cpp
  ForeignKernels.cpp
  ForeignLayouts.cpp
  ImageSet.cpp
  Installation.cpp
  IntelOptions.cpp
  LinkInputs.cpp
  ModuleUnits.cpp
  Options.cpp
  ParamRemark.cpp
  PassArguments.cpp
  RemarkPrinter.cpp
  SourceCompiler.cpp
  StoredCode.cpp
  Targets.cpp)
target_link_libraries(scythe-driver PUBLIC scythe-compiler-settings)
target_precompile_headers(scythe-driver REUSE_FROM scythe-sema)

find_program(SCYTHE_SPIRV_TRANSLATOR
  NAMES llvm-spirv llvm-spirv-${LLVM_VERSION_MAJOR}
  DOC "llvm-spirv of SPIRV-LLVM-Translator, which is optional")
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  "SCYTHE_VERSION=\"${SCYTHE_VERSION}\""
  "SCYTHE_LLVM_PREFIX=\"${SCYTHE_LLVM_PREFIX}\""
  "SCYTHE_SPIRV_TRANSLATOR=\"${SCYTHE_SPIRV_TRANSLATOR}\"")
