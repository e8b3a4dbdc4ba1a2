//===- Remarks.cpp - What -Rpass=sycl tells -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Remarks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::scythe;

/// "LINE:COLUMN:LENGTH:" and then a file of that length and the name, which may
/// both hold any character.
static constexpr StringLiteral SourceAttribute = "scythe-written-at";

std::string SourcePlace::str() const {
  return File + ":" + utostr(Line) + (Column ? ":" + utostr(Column) : "");
}

const DILocation *llvm::scythe::usersFrameOf(const DILocation *At) {
  for (; At; At = At->getInlinedAt())
    if (StringRef File = At->getFilename();
        At->getLine() && !File.contains("include/sycl/") &&
        !File.contains("include/scythe/") && !File.contains("include/c++/"))
      break;
  return At;
}

SourcePlace llvm::scythe::placeOf(const DILocation &At) {
  // Clang moves what a path shares with the working directory to the folder.
  SmallString<128> Path;
  const DICompileUnit *Unit = At.getScope()->getSubprogram()->getUnit();
  if (Unit && Unit->getDirectory() != At.getDirectory() &&
      sys::path::is_relative(At.getFilename()))
    Path = At.getDirectory();
  sys::path::append(Path, At.getFilename());
  return {std::string(Path), At.getLine(), At.getColumn()};
}

void KernelSource::attachTo(Function &Kernel) const {
  Kernel.addFnAttr(SourceAttribute,
                   join_items(':', utostr(Place.Line), utostr(Place.Column),
                              utostr(Place.File.size()), Place.File + Name));
}

KernelSource KernelSource::readFrom(const Function &Kernel) {
  StringRef Text = Kernel.getFnAttribute(SourceAttribute).getValueAsString();
  unsigned Line = 0, Column = 0, Length = 0;
  for (unsigned *Number : {&Line, &Column, &Length})
    if (Text.consumeInteger(10, *Number) || !Text.consume_front(":"))
      return {Kernel.getName().str(), {}};
  return {Text.substr(Length).str(),
          {Text.take_front(Length).str(), Line, Column}};
}

static int kindOfRemarks() {
  static const int Kind = getNextAvailablePluginDiagnosticKind();
  return Kind;
}

KernelRemark::KernelRemark(Outcome Is, SourcePlace Place, const Twine &Text)
    : DiagnosticInfo(kindOfRemarks(), DS_Remark), Is(Is),
      Place(std::move(Place)), Text(Text.str()) {}

void KernelRemark::print(DiagnosticPrinter &Printer) const {
  if (!Place.File.empty())
    Printer << Place.str() << ": ";
  Printer << Text;
}

bool KernelRemark::classof(const DiagnosticInfo *Info) {
  return Info->getKind() == kindOfRemarks();
}

bool RemarkList::wants(KernelRemark::Outcome Is) const {
  const DiagnosticHandler &Handler = *Context.getDiagHandlerPtr();
  return Is == KernelRemark::Passed
             ? Handler.isPassedOptRemarkEnabled(RemarkPass)
             : Handler.isMissedOptRemarkEnabled(RemarkPass);
}

void RemarkList::add(KernelRemark::Outcome Is, const SourcePlace &Place,
                     const Twine &Text) {
  if (wants(Is))
    Remarks.emplace(Place, KernelRemark(Is, Place, Text));
}

void RemarkList::add(KernelRemark::Outcome Is, const Function &Kernel,
                     const Twine &Predicate) {
  if (!wants(Is))
    return;
  const KernelSource Source = KernelSource::readFrom(Kernel);
  add(Is, Source.Place, "kernel '" + Source.Name + "' " + Predicate);
}

void RemarkList::emit() {
  for (const auto &[Place, Remark] : std::exchange(Remarks, {}))
    Context.diagnose(Remark);
}
