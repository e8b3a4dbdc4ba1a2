//===- OptionTable.cpp - The options of Options.td ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OptionTable.h"
#include "ClangVersions.h"

using namespace clang;
using namespace clang::scythe;
using namespace clang::scythe::own;
using namespace llvm::opt;

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

static const OptTable &table() {
  static const struct Table : GenericOptTable {
    Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Infos) {}
  } Only;
  return Only;
}

llvm::Error clang::scythe::forEachOption(ArrayRef<const char *> Arguments,
                                         OptionVisitor Visit) {
  const InputArgList Words(Arguments.begin(), Arguments.end());
  for (unsigned First = 0, Next = 0; First < Arguments.size(); First = Next) {
    const std::unique_ptr<Arg> Option = table().ParseOneArg(Words, Next);
    if (!Option)
      return llvm::createStringError("argument to '" + Twine(Arguments[First]) +
                                     "' is missing");
    if (Option->getOption().matches(OPT_UNKNOWN)) {
      Next = First;
      getDriverOptTable().ParseOneArg(
          Words, Next, llvm::opt::Visibility(options::ClangOption));
      Next = std::clamp<unsigned>(Next, First + 1, Arguments.size());
    }
    if (llvm::Error Problem =
            Visit(*Option, Arguments.slice(First, Next - First)))
      return Problem;
  }
  return llvm::Error::success();
}

void clang::scythe::printHelp(raw_ostream &OS) {
  table().printHelp(OS, "clang++ -fsycl [options] file...",
                    "Scythe; each -f switch also has a -fno- form");
}
