//===- Pipeline.h - Running passes and a back end ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What every code generator needs around its own passes. The first error
/// sticks and turns the later steps into no-ops, so a generator reads as a
/// plain list of steps.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_PIPELINE_H
#define SCYTHE_LLVM_SYCL_PIPELINE_H

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/SYCL/DeviceCompiler.h"
#include "llvm/SYCL/PassRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::scythe {

/// Whether later passes count on a pass, or it only makes the code better.
enum class Need { Required, Optional };

class Pipeline {
public:
  /// While it lives, errors in the module's context go to takeError().
  Pipeline(Module &M, const DeviceJob &Job);
  ~Pipeline();
  Pipeline(const Pipeline &) = delete;
  Pipeline &operator=(const Pipeline &) = delete;

  Module &module() const { return M; }
  const DeviceJob &job() const { return Job; }

  /// Creates the target machine. The module's triple and data layout are left
  /// alone.
  void selectTarget(const Triple &TT, StringRef CPU, StringRef Features,
                    const TargetOptions &Options = {});
  /// Null until a target has been selected.
  TargetMachine *targetMachine() const { return Machine.get(); }

  /// Runs one of our passes, then the verifier if the job asks for that. Every
  /// pass answers to -print-after and its kin, and an optional one also to
  /// -opt-bisect-limit.
  void run(StringRef Name, function_ref<void(Module &)> Pass,
           Need Kind = Need::Required);
  void run(const NamedPass &Pass, Need Kind = Need::Required);
  /// The same for a pass that changes only \p F, and keeps it.
  void run(StringRef Name, Function &F, function_ref<void(Function &)> Pass,
           Need Kind = Need::Required);
  /// Runs LLVM's passes, written as for `opt -passes=`.
  void runPasses(StringRef Text, Need Kind = Need::Required);
  /// Runs the passes that \p Build returns. \p Library says which C functions
  /// the target has; by default it has none.
  void runPasses(function_ref<ModulePassManager(PassBuilder &)> Build,
                 Need Kind = Need::Required,
                 const TargetLibraryInfoImpl *Library = nullptr);

  /// Runs the back end, and returns nothing after an error. It leaves out the
  /// \p Omitted passes, which are named as for llc's -stop-after.
  std::string emit(CodeGenFileType Kind, ArrayRef<StringRef> Omitted = {});
  /// The module as text.
  std::string print();
  /// Drops the source lines that were kept for messages alone.
  void dropUnwantedLines();

  void fail(const Twine &Message);
  bool failed() const { return !FirstError.empty(); }
  Error takeError();

  /// What numberFaults has listed.
  std::vector<FaultSite> Faults;
  /// What lowerDeviceGlobals has listed.
  std::vector<uint64_t> DeviceGlobals;
  /// What keepIR has kept.
  KeptIR IR;

private:
  class Instrumentation;
  template <class Unit>
  void runOurs(StringRef Name, Unit &IR, function_ref<void(Unit &)> Pass,
               Need Kind);

  Module &M;
  const DeviceJob &Job;
  LLVMContext &Context; ///< Outlives a module that the generator gives away.
  std::unique_ptr<TargetMachine> Machine;
  std::unique_ptr<DiagnosticHandler> OuterHandler;
  std::unique_ptr<Instrumentation> Watch;
  std::string FirstError;
};

/// The line of the user's that \p At comes from, as in "app.cpp:7"; or nothing.
std::string sourceLineOf(const Instruction &At);

/// Fails the running pipeline. The message gets the source line of \p At.
void reportError(const Instruction &At, const Twine &Message);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_PIPELINE_H
