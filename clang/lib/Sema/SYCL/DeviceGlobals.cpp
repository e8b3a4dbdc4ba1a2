//===- DeviceGlobals.cpp - Writable device_global variables ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/DeviceGlobals.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Mangle.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/SYCL/TypeDigest.h"

using namespace clang;
using namespace clang::scythe;

bool scythe::isWritableDeviceGlobal(const VarDecl &Variable) {
  const CXXRecordDecl *Class =
      Variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !hasMark(*Class, mark::DeviceGlobal))
    return false;
  const VarDecl *Definition = Variable.getDefinition();
  return Class->hasMutableFields() ||
         (Definition && Definition->hasGlobalStorage() &&
          !Definition->hasConstantInitialization());
}

uint64_t scythe::deviceGlobalDigestOf(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  TypeDigester Digester(Context);
  Digest Result;
  Result << Digester.digest(Variable)
         << Digester.digest(Context.getBaseElementType(Variable.getType()));
  // A device link may join two files that have their own of one name.
  if (!Variable.isExternallyVisible()) {
    const SourceManager &Sources = Context.getSourceManager();
    if (const Module *Unit = Variable.getTopLevelOwningNamedModule())
      Result << Unit->Name;
    else
      Result << Sources.getBufferData(Sources.getMainFileID());
  }
  return Result.value();
}

DeviceGlobalRecord scythe::describeDeviceGlobal(const VarDecl &Variable) {
  ASTContext &Context = Variable.getASTContext();
  const VarDecl *Definition = Variable.getDefinition();
  DeviceGlobalRecord Record;
  Record.Name = readableName(Variable);
  Record.Symbol = ASTNameGenerator(Context).getName(&Variable);
  Record.Digest = deviceGlobalDigestOf(Variable);
  Record.IsSameInAllFiles =
      Definition && Variable.isExternallyVisible() &&
      Context.GetGVALinkageForVariable(Definition) != GVA_StrongExternal;
  if (QualType Type = (Definition ? *Definition : Variable).getType();
      !Type->isIncompleteType())
    Record.Size = Context.getTypeSizeInChars(Type).getQuantity();
  return Record;
}
