add_library(scythe-codegen STATIC
  KernelInfo.cpp
  PassRegistry.cpp
  Prefixes.cpp)
set_source_files_properties(Prefixes.cpp PROPERTIES
  COMPILE_DEFINITIONS "SCYTHE_LLVM_PREFIX=\"${SCYTHE_LLVM_PREFIX}\"")
target_link_libraries(scythe-codegen PUBLIC scythe-compiler-settings)
target_precompile_headers(scythe-codegen PRIVATE
  <llvm/ADT/StringExtras.h>
  <llvm/Analysis/LoopInfo.h>
  <llvm/Analysis/ValueTracking.h>
  <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/IR/PassManager.h>
  <llvm/IR/PatternMatch.h>
  <llvm/Passes/PassBuilder.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Target/TargetMachine.h>
  <llvm/Transforms/Utils/BasicBlockUtils.h>
  <llvm/Transforms/Utils/Cloning.h>
  <llvm/Transforms/Utils/Local.h>)

# Each folder adds its sources to scythe-codegen.
foreach(folder Common Hierarchy Specialization SPIRV GPU NativeCPU)
  add_subdirectory(${folder})
endforeach()
