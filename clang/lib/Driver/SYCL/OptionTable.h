//===- OptionTable.h - The options of Options.td ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONTABLE_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONTABLE_H

#include "clang/Basic/LLVM.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

namespace clang::scythe {

namespace own {
enum ID {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};
} // namespace own

/// Is given an option as our table reads it, and the words that it takes up.
using OptionVisitor = llvm::function_ref<llvm::Error(
    const llvm::opt::Arg &Option, ArrayRef<const char *> Words)>;

/// One that is not ours comes with the values that Clang gives it, so that none
/// of those is mistaken for an option.
llvm::Error forEachOption(ArrayRef<const char *> Arguments,
                          OptionVisitor Visit);

void printHelp(raw_ostream &OS);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONTABLE_H
