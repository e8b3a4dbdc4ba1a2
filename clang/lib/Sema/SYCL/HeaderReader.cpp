//===- HeaderReader.cpp - Reading the integration header ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/HeaderReader.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/SYCL/ASTQueries.h"

using namespace clang;
using namespace clang::scythe;

namespace {

/// Reads the fields of a struct in kernel_table.h from its initializer. A
/// field that is not as expected reads as empty and sets \c Damaged.
class Row {
public:
  Row(const Expr *Initializer, bool &Damaged)
      : List(dyn_cast_or_null<InitListExpr>(Initializer)), Damaged(Damaged) {}

  uint64_t number(StringRef Field, const ASTContext &Context) {
    Expr::EvalResult Value;
    const Expr *Written = find(Field);
    if (Written && Written->EvaluateAsInt(Value, Context))
      return Value.Val.getInt().getZExtValue();
    Damaged = true;
    return 0;
  }

  std::string text(StringRef Field) {
    if (const auto *Literal =
            dyn_cast_or_null<clang::StringLiteral>(find(Field)))
      return Literal->getString().str();
    Damaged = true;
    return "";
  }

  /// The elements of the array that \p Field points to; none if it is null.
  std::vector<Row> rows(StringRef Field) {
    const auto *Named = dyn_cast_or_null<DeclRefExpr>(find(Field));
    return rowsOf(Named ? Named->getDecl() : nullptr, Damaged);
  }

  static std::vector<Row> rowsOf(const Decl *Declared, bool &Damaged) {
    std::vector<Row> Rows;
    const auto *Array = dyn_cast_or_null<VarDecl>(Declared);
    if (Array && isa_and_nonnull<InitListExpr>(Array->getInit()))
      for (const Expr *Element : cast<InitListExpr>(Array->getInit())->inits())
        Rows.emplace_back(Element, Damaged);
    return Rows;
  }

private:
  const Expr *find(StringRef Name) const {
    if (const RecordDecl *Struct =
            List ? List->getType()->getAsRecordDecl() : nullptr)
      for (auto [Field, Written] : llvm::zip(Struct->fields(), List->inits()))
        if (Field->getName() == Name)
          return Written->IgnoreImpCasts();
    return nullptr;
  }

  const InitListExpr *List;
  bool &Damaged;
};

} // namespace

static const VarDecl *findTable(ASTContext &Context) {
  return dyn_cast_or_null<VarDecl>(
      lookupIn(Context, "__scythe_integration", "__table"));
}

bool scythe::includesStoredHeader(ASTContext &Context) {
  const VarDecl *Table = findTable(Context);
  return Table && Context.getSourceManager()
                          .getPresumedLoc(Table->getLocation())
                          .getFilename() != FreshHeaderName;
}

std::optional<KernelTable>
scythe::readIntegrationHeader(ASTContext &Context, const Diagnoser &Report) {
  const VarDecl *Variable = findTable(Context);
  bool Damaged = false;
  Row Module(Variable->getInit(), Damaged);
  uint64_t Version = Module.number("__version", Context);
  if (Version != IntegrationHeaderVersion) {
    Report(Variable->getLocation(), Diag::BadIntegrationHeader)
        << true << Version;
    return std::nullopt;
  }

  KernelTable Table;
  for (Row &Entry : Row::rowsOf(
           lookupIn(Context, "__scythe_integration", "__kernels"), Damaged)) {
    KernelRecord &Record = Table.emplace_back();
    Record.Key = Entry.text("__key");
    Record.ObjectSize = Entry.number("__object_size", Context);
    for (Row &Captured : Entry.rows("__captures"))
      Record.Captures.push_back({uint32_t(Captured.number("__offset", Context)),
                                 uint32_t(Captured.number("__size", Context)),
                                 Captured.number("__layout", Context),
                                 Captured.text("__path")});
  }
  sortByKey(Table);
  const size_t Listed =
      llvm::count_if(Module.rows("__symbols"), [&](Row Symbol) {
        return Symbol.number("__kind", Context) ==
               uint64_t(__scythe::__symbol_kind::__kernel);
      });
  if (!Damaged && Table.size() == Listed)
    return Table;
  Report(Variable->getLocation(), Diag::BadIntegrationHeader)
      << false << Version;
  return std::nullopt;
}
