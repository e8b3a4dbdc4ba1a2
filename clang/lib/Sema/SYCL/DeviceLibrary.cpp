//===- DeviceLibrary.cpp - Functions that need no definition --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/DeviceLibrary.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

/// Each also has a float form, whose name ends in "f".
static constexpr StringRef MathFunctions[] = {
#define SCYTHE_MATH(Name, ...) #Name,
#include "llvm/SYCL/MathFunctions.def"
    "nan"};

static constexpr StringRef OtherFunctions[] = {
    "abs",      "labs",     "llabs",        "memcpy", "memmove",  "memset",
    "memcmp",   "bcmp",     "memchr",       "strcmp", "strncmp",  "strlen",
    "printf",   "puts",     "putchar",      "abort",  "__mulsc3", "__muldc3",
    "__divsc3", "__divdc3", "__assert_fail"};

static constexpr StringRef InLibraryFile[] = {
    "atoi",     "atol",    "atoll",   "bsearch", "div",      "imaxabs",
    "isalnum",  "isalpha", "isblank", "iscntrl", "isdigit",  "isgraph",
    "islower",  "isprint", "ispunct", "isspace", "isupper",  "isxdigit",
    "ldiv",     "lldiv",   "qsort",   "stpcpy",  "strcat",   "strchr",
    "strcpy",   "strcspn", "strncat", "strncpy", "strnlen",  "strpbrk",
    "strrchr",  "strspn",  "strstr",  "strtol",  "strtoll",  "strtoul",
    "strtoull", "tolower", "toupper", "wmemchr", "lgamma_r", "free"};

/// The runtime's functions have the same prefix.
static constexpr StringRef Builtins[] = {
#define SCYTHE_BUILTIN(Id, Name, Signature, Kind) "__scythe_" Name,
#include "llvm/SYCL/Builtins.def"
};

bool scythe::isExpandedInline(StringRef Name) {
  constexpr StringRef Expanded[] = {
      "bcopy", "bzero", "cimag",        "conj",         "creal",   "ffs",
      "ffsl",  "ffsll", "fmaximum_num", "fminimum_num", "mempcpy", "powi"};
  if (Name.consume_back("f16") && llvm::is_contained(MathFunctions, Name))
    return true;
  return Name.starts_with("is") || Name.starts_with("signbit") ||
         llvm::is_contained(Expanded, Name) ||
         (Name.consume_back("f") && llvm::is_contained(Expanded, Name));
}

bool scythe::isInDeviceLibraryFile(StringRef Symbol) {
  // The name under which glibc 2.38 has strtol and its kin.
  Symbol.consume_front("__isoc23_");
  return llvm::is_contained(InLibraryFile, Symbol) ||
         Symbol.starts_with("_ZSt11_Hash_bytes") ||
         Symbol.starts_with("_ZdlP") ||
         (Symbol.starts_with("_Znwm") && Symbol.ends_with("St9nothrow_t"));
}

/// Nothing for a function of C++, unless it has the symbol of one of C.
static StringRef symbolInC(const FunctionDecl &Function) {
  if (const auto *Label = Function.getAttr<AsmLabelAttr>())
    return Label->getLabel();
  return Function.isExternC() && Function.getIdentifier() ? Function.getName()
                                                          : "";
}

bool scythe::isInDeviceLibraryFile(const FunctionDecl &Function) {
  return isInDeviceLibraryFile(symbolInC(Function)) ||
         Function.isReplaceableGlobalAllocationFunction() ||
         (Function.isInStdNamespace() && Function.getIdentifier() &&
          Function.getName() == "_Hash_bytes");
}

bool scythe::isDeviceLibraryFunction(StringRef Name) {
  return isInDeviceLibraryFile(Name) || llvm::is_contained(Builtins, Name) ||
         llvm::is_contained(OtherFunctions, Name) ||
         llvm::is_contained(MathFunctions, Name) ||
         (Name.consume_back("f") && llvm::is_contained(MathFunctions, Name));
}

bool scythe::isDebugModeFailure(const NamedDecl &Member) {
  return Member.getIdentifier() && Member.getName() == "_M_error" &&
         Member.getQualifiedNameAsString() ==
             "__gnu_debug::_Error_formatter::_M_error";
}

bool scythe::isDeviceLibraryFunction(const FunctionDecl &Function) {
  if (isDebugModeFailure(Function))
    return true;
  if (const StringRef Symbol = symbolInC(Function);
      Symbol.starts_with("llvm.") || isDeviceLibraryFunction(Symbol))
    return true;
  if (!Function.getIdentifier())
    return false;
  StringRef Name = Function.getName();
  if (!Function.isExternC())
    return Function.isInStdNamespace() &&
           (Name.starts_with("__throw_") || Name == "terminate" ||
            Name == "__glibcxx_assert_fail" ||
            Name == "__libcpp_verbose_abort");
  const llvm::Triple &Target =
      Function.getASTContext().getTargetInfo().getTriple();
  return (Target.isNVPTX() && Name.starts_with("__nv_")) ||
         (Target.isAMDGCN() && Name.starts_with("__ocml_"));
}
