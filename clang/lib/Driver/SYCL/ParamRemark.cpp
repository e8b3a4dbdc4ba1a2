//===- ParamRemark.cpp - What -Rsycl-kernel-params prints -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ParamRemark.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::scythe;
using llvm::formatv;
using llvm::scythe::CompiledKernel;
using Source = llvm::scythe::image::Source;

static void printParams(ArrayRef<KernelParam> Params, raw_ostream &OS) {
  constexpr StringRef Kinds[] = {"integer", "float", "pointer", "block"};
  size_t PathWidth = 4;
  for (const KernelParam &Param : Params)
    PathWidth = std::max(PathWidth, Param.Path.size());
  auto PrintRow = [&](auto Offset, auto Size, StringRef Kind, StringRef Path,
                      StringRef Type) {
    OS << formatv("  {0,7} {1,7}  {2,-7}  ", Offset, Size, Kind)
       << llvm::left_justify(Path, PathWidth) << "  " << Type << '\n';
  };
  if (!Params.empty())
    PrintRow("offset", "size", "kind", "path", "type");
  for (const KernelParam &Param : Params)
    PrintRow(Param.Offset, Param.Size, Kinds[size_t(Param.Kind)],
             Param.Path.empty() ? "(internal)" : Param.Path, Param.Type);
}

static void printTarget(const KernelRecord &Kernel,
                        const TargetArguments &Target, raw_ostream &OS) {
  OS << "  " << Target.Target << ": ";
  auto Compiled = llvm::partition_point(
      Target.Kernels, [&](const auto &K) { return K.Key < Kernel.Key; });
  if (Compiled == Target.Kernels.end() || Compiled->Key != Kernel.Key) {
    OS << "left out\n";
    return;
  }
  const std::vector<KernelParam> &Params = Kernel.Plan.Params;
  std::vector<bool> IsPassed(Params.size());
  bool IsSpilled = false;
  for (const auto &Argument : Compiled->Arguments) {
    IsSpilled |= Argument.From == Source::Object;
    if (Argument.From == Source::Param)
      IsPassed[Argument.Index] = true;
  }
  if (Target.Limit == 0) {
    OS << "reads all " << Kernel.ObjectSize << " bytes in place; no limit\n";
    return;
  }
  if (IsSpilled) {
    OS << "spilled to device memory, as " << Kernel.ObjectSize
       << " bytes exceed the limit of " << Target.Limit << '\n';
    return;
  }
  uint64_t Total = 0;
  SmallVector<StringRef> Dropped;
  for (auto [Index, Param] : llvm::enumerate(Params)) {
    if (IsPassed[Index])
      Total += Param.Size;
    else
      Dropped.push_back(Param.Path);
  }
  OS << "total " << Total << " bytes of the limit of " << Target.Limit;
  if (!Dropped.empty())
    OS << "; dropped " << llvm::join(Dropped, ", ");
  OS << '\n';
}

void clang::scythe::printParamRemarks(const KernelTable &Table,
                                      ArrayRef<TargetArguments> Targets,
                                      raw_ostream &OS) {
  auto InSourceOrder = llvm::to_vector(llvm::make_pointer_range(Table));
  llvm::sort(InSourceOrder, [](const auto *A, const auto *B) {
    return std::tie(A->File, A->Line, A->Column, A->Key) <
           std::tie(B->File, B->Line, B->Column, B->Key);
  });
  for (const KernelRecord *Kernel : InSourceOrder) {
    size_t Count = Kernel->Plan.Params.size();
    OS << formatv(
        "{0}:{1}:{2}: remark: kernel '{3}' captures {4} bytes, as {5} "
        "parameter{6} [-Rsycl-kernel-params]\n",
        Kernel->File, Kernel->Line, Kernel->Column, Kernel->Name,
        Kernel->ObjectSize, Count, Count == 1 ? "" : "s");
    printParams(Kernel->Plan.Params, OS);
    for (const TargetArguments &Target : Targets)
      printTarget(*Kernel, Target, OS);
  }
}
