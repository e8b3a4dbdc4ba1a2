//===- DeviceCodeChecker.cpp - What kernels may do ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "clang/AST/ASTContext.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/DeviceLibrary.h"
#include "clang/Sema/SYCL/Marks.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::scythe;

static StringRef adviceOn(Diag Id) {
  switch (Id) {
  case Diag::Throw:
    return "with '-fsycl-kernel-exceptions' a throw ends the kernel, and the "
           "host gets a 'sycl::exception'";
  case Diag::Catch:
    return "return a status from the code that can fail";
  case Diag::RTTI:
    return "tell the classes apart with a virtual function, or use a "
           "'std::variant'";
  case Diag::VirtualCall:
    return "choose with a tag and a 'switch', a 'std::variant' or a template "
           "parameter; calls on a 'final' class are fine";
  case Diag::HostFunctionPointer:
    return "an address on the host means nothing to a device: name the "
           "function inside the kernel, or capture a lambda";
  case Diag::IndirectCall:
  case Diag::FunctionAddress:
    return "pass a lambda or a function object, or choose with a 'switch'";
  case Diag::Recursion:
    return "use a loop with a stack of fixed size, or make the depth a "
           "template parameter";
  case Diag::Allocation:
    return "use an array of fixed size, a 'sycl::local_accessor', or memory "
           "that the host allocates with 'sycl::malloc_device'";
  case Diag::MutableGlobal:
  case Diag::DynamicGlobal:
    return "make it 'constexpr', or copy it to a local variable that the "
           "kernel captures";
  case Diag::VariableLengthArray:
    return "give the array a constant size, or use a 'sycl::local_accessor'";
  case Diag::UnsupportedType:
    return "devices have 'double' and integers of up to 128 bits; convert on "
           "the host";
  case Diag::UndefinedFunction:
    return "define it in a header, or mark its declaration and definition "
           "SYCL_EXTERNAL";
  case Diag::Variadic:
    return "use a template parameter pack";
  case Diag::HostOnlyFunction:
    return "call it outside the kernel, or under '#ifndef "
           "__SYCL_DEVICE_ONLY__'";
  case Diag::Assembly:
    return "put it under '#ifdef __NVPTX__', '#ifdef __AMDGCN__' or '#ifndef "
           "__SYCL_DEVICE_ONLY__', whichever it is written for";
  default:
    return "";
  }
}

void DeviceCodeChecker::report(const Offence &Found) {
  const ASTContext &Context = Chain.front().Callee->getASTContext();
  // An offence inside a library is shown at the user's call that leads there.
  SourceLocation At = Found.At;
  ArrayRef<Call> Callers = Chain;
  std::string Inside;
  while (isLibraryCode(Context, At) && Callers.size() > 1) {
    Inside = " (inside '" + readableName(*Callers.back().Callee) + "')";
    At = Callers.back().At;
    Callers = Callers.drop_back();
  }
  if (isLibraryCode(Context, At) && CurrentKernel)
    At = CurrentKernel->Launch;
  if (!(isError(Found.Id) ? Errors : Warnings).insert(At).second)
    return;

  Report(At, Found.Id) << Inside << Found.Subject;
  if (Found.Declared && !isLibraryCode(*Found.Declared) &&
      Found.Declared->getLocation() != At)
    Report(Found.Declared->getLocation(), Diag::DeclaredHere) << Found.Subject;
  for (; Callers.size() > 1; Callers = Callers.drop_back()) {
    const Call &Edge = Callers.back();
    if (isLibraryCode(Context, Edge.At))
      continue;
    const FunctionDecl *Caller = Callers[Callers.size() - 2].Callee;
    Report(Edge.At, Diag::CalledBy)
        << readableName(*Edge.Callee)
        << (CurrentKernel && Caller == callOperatorOf(*CurrentKernel)
                ? "the kernel"
                : "'" + readableName(*Caller) + "'")
        << Edge.IsNamedOnly;
  }
  if (CurrentKernel)
    CurrentKernel->noteLaunch(Report);
  else
    Report(Chain.front().Callee->getLocation(), Diag::Exported)
        << readableName(*Chain.front().Callee);
  if (llvm::is_contained({"std::cout", "std::cerr", "std::clog"},
                         Found.Subject))
    Report.advise(At, "print with a 'sycl::stream', or with 'printf'");
  else if (StringRef Advice = adviceOn(Found.Id); !Advice.empty())
    Report.advise(At, Advice);
}

/// The headers call a marked function where they cannot call the kernel.
static bool reportBadLaunch(const FunctionDecl &Callee, const Kernel &K,
                            const Diagnoser &Report) {
  if (hasMark(Callee, mark::NotConst)) {
    Report(K.location(), Diag::KernelNotConst);
    Report.advise(K.location(),
                  "remove 'mutable' from a lambda, or add 'const' to a "
                  "functor's; to change a captured value, copy it first");
  } else if (hasMark(Callee, mark::CannotTake)) {
    // The dimensions matter here, also where they are the default.
    PrintingPolicy Policy = Callee.getASTContext().getPrintingPolicy();
    Policy.SuppressDefaultTemplateArgs = false;
    SmallVector<std::string> Types;
    for (const TemplateArgument &Passed :
         Callee.getTemplateSpecializationArgs()->get(0).pack_elements())
      Types.push_back(Passed.getAsType().getAsString(Policy));
    Report(K.location(), Diag::KernelCannotTake) << llvm::join(Types, ", ");
    Report.advise(K.location(),
                  "over a range a kernel takes an item or an id, over an "
                  "nd_range an nd_item, and in single_task nothing; then "
                  "'auto &' for each reduction");
  } else {
    return false;
  }
  if (K.location() != K.Launch)
    K.noteLaunch(Report);
  return true;
}

static FunctionDecl *bodyOf(FunctionDecl &Function) {
  FunctionDecl *Definition = Function.getDefinition();
  return Definition && Definition->doesThisDeclarationHaveABody() ? Definition
                                                                  : nullptr;
}

std::optional<Diag>
DeviceCodeChecker::offenceOfCallee(const FunctionDecl &Callee) const {
  // A library's ellipsis only swallows arguments, as in std::visit.
  if (const FunctionDecl *Body = bodyOf(const_cast<FunctionDecl &>(Callee))) {
    if (Body->isVariadic() && !isLibraryCode(*Body))
      return Diag::Variadic;
    return hasMark(*Body, mark::Extension) ? std::optional(Diag::LibraryCall)
                                           : std::nullopt;
  }
  if (hasMark(*Callee.getMostRecentDecl(), mark::External))
    return std::nullopt;
  if (isInDeviceLibraryFile(Callee))
    return Diag::LibraryCall;
  if (isDeviceLibraryFunction(Callee))
    return std::nullopt;
  return isLibraryCode(Callee) ? Diag::HostOnlyFunction
                               : Diag::UndefinedFunction;
}

void DeviceCodeChecker::follow(const Call &Edge) {
  FunctionDecl &Callee = *Edge.Callee;
  auto Offend = [&](Diag Id) {
    report({Id, Edge.At, readableName(Callee), &Callee});
  };
  FunctionDecl *Definition = bodyOf(Callee);
  if (!Definition && CurrentKernel &&
      reportBadLaunch(Callee, *CurrentKernel, Report))
    return;
  Called.insert(Callee.getCanonicalDecl());
  CrossesFiles |= hasMark(*Callee.getMostRecentDecl(), mark::External);
  if (const std::optional<Diag> Id = offenceOfCallee(Callee)) {
    Offend(*Id);
    if (isError(*Id))
      return;
  }
  if (!Definition)
    return;
  auto Earlier = Visits.find(Definition);
  if (Earlier == Visits.end())
    enter({Definition, Edge.At, Edge.IsNamedOnly});
  else if (Earlier->second.IsOnChain)
    Offend(Diag::Recursion);
}

/// Whether it runs on what the host passes.
static bool isCallOperatorOf(const Kernel &K, const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->getOverloadedOperator() == OO_Call &&
         declaresSameEntity(Method->getParent(), K.User->getAsCXXRecordDecl());
}

void DeviceCodeChecker::enter(const Call &Edge) {
  FunctionDecl &Definition = *Edge.Callee;
  FunctionScan Scan = scanFunction(Definition, AllowThrow, Types, ToAdjust);
  Called.insert(Definition.getCanonicalDecl());
  if (postpone(Edge, Scan))
    Visits[&Definition].IsOnChain = false;
  else
    checkBody(Edge, Scan);
}

void DeviceCodeChecker::checkBody(const Call &Edge, const FunctionScan &Scan) {
  FunctionDecl &Definition = *Edge.Callee;
  Visits[&Definition] = {Scan};
  Chain.push_back(Edge);
  Reached.insert(&Definition);
  for (VarDecl *Global : Scan.Globals)
    Reached.insert(Global);
  for (const Offence &Found : Scan.Offences)
    report(Found);
  if (CurrentKernel && isCallOperatorOf(*CurrentKernel, Definition))
    for (const Offence &Found : Scan.CallsThroughMembers)
      report(Found);
  noteDynamicUses(Scan);
  for (const Call &Next : Scan.Calls)
    follow(Next);
  Chain.pop_back();
  Visits[&Definition].IsOnChain = false;
}

void DeviceCodeChecker::checkKernel(const Kernel &K) {
  CurrentKernel = &K;
  enter({K.Function->getDefinition(), K.Launch});
  CurrentKernel = nullptr;
}

void DeviceCodeChecker::checkExport(FunctionDecl &Function) {
  CrossesFiles |= hasMark(Function, mark::External);
  if (!Visits.contains(&Function))
    enter({&Function, Function.getLocation()});
}

const FunctionScan *
DeviceCodeChecker::scanOf(const FunctionDecl &Definition) const {
  auto Found = Visits.find(&Definition);
  return Found == Visits.end() ? nullptr : &Found->second.Scan;
}

FunctionDecl *DeviceCodeChecker::callOperatorOf(const Kernel &K) const {
  const CXXRecordDecl *User = K.User->getAsCXXRecordDecl();
  llvm::SetVector<FunctionDecl *> Launchers;
  Launchers.insert(K.Function->getDefinition());
  for (size_t I = 0; User && I < Launchers.size(); ++I) {
    const FunctionScan *Scan = scanOf(*Launchers[I]);
    if (!Scan)
      continue;
    for (const Call &Edge : Scan->Calls) {
      FunctionDecl *Callee = Edge.Callee->getDefinition();
      auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
      if (Method && Method->getOverloadedOperator() == OO_Call &&
          (Method->getParent() == User ||
           User->isDerivedFrom(Method->getParent())))
        return Method;
      if (Callee && isLibraryCode(*Callee))
        Launchers.insert(Callee);
    }
  }
  return nullptr;
}
