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
  FrontendArguments.cpp
  ImageSet.cpp
  Installation.cpp
  IntelOptions.cpp
  LinkInputs.cpp
  ModuleUnits.cpp
  OptionTable.cpp
  Options.cpp
  ParamRemark.cpp
  RemarkPrinter.cpp
  RunProgram.cpp
  SourceCompiler.cpp
  StoredCode.cpp
  Targets.cpp)
target_link_libraries(scythe-driver PUBLIC scythe-compiler-settings)
target_precompile_headers(scythe-driver REUSE_FROM scythe-sema)

add_custom_command(OUTPUT Options.inc
  COMMAND ${SCYTHE_TABLEGEN} -gen-opt-parser-defs -I "${SCYTHE_LLVM_INCLUDES}"
    "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o Options.inc
  DEPENDS Options.td ${SCYTHE_TABLEGEN})
target_sources(scythe-driver PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/Options.inc")
target_include_directories(scythe-driver SYSTEM PRIVATE
  "${CMAKE_CURRENT_BINARY_DIR}")

find_program(SCYTHE_SPIRV_TRANSLATOR
  NAMES llvm-spirv llvm-spirv-${LLVM_VERSION_MAJOR}
  DOC "llvm-spirv of SPIRV-LLVM-Translator, which is optional")
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  "SCYTHE_VERSION=\"${SCYTHE_VERSION}\""
  "SCYTHE_SPIRV_TRANSLATOR=\"${SCYTHE_SPIRV_TRANSLATOR}\"")
