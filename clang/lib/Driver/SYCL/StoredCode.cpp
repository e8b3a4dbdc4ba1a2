//===- StoredCode.cpp - Device IR kept for a device link ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "StoredCode.h"
#include "JSONText.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/JSON.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang::scythe;
using namespace llvm;
using namespace llvm::scythe;

namespace {
/// JSON and then bitcode follow. Every version starts with the first two
/// fields.
struct RecordHeader {
  char Magic[8];
  uint32_t Version, SettingsSize;
  uint64_t BitcodeSize, Checksum;
};
} // namespace

static constexpr StringRef Magic = "SCYTHEIR";
static constexpr uint32_t FormatVersion = 7;

std::string clang::scythe::serialize(const StoredCode &Code) {
  const DeviceJob &Job = Code.Job;
  json::Array Targets, Sanitizers;
  for (const DeviceTarget &Target : Code.Targets)
    Targets.push_back(nameOf(Target));
  for (Attribute::AttrKind Kind : Job.HostSanitizers)
    Sanitizers.push_back(Attribute::getNameFromAttrKind(Kind));
  std::string Body;
  json::Value Settings = json::Object{{"llvm", LLVM_VERSION_MAJOR},
                                      {"source", toUTF8(Code.Source)},
                                      {"image-set", Code.ImageSetSymbol},
                                      {"targets", std::move(Targets)},
                                      {"default-targets", Job.IsImplicit},
                                      {"opt-level", Job.OptLevel},
                                      {"debug-level", Job.DebugLevel},
                                      {"fast-math", Job.FastMath},
                                      {"flush-denormals", Job.FlushDenormals},
                                      {"ids-fit-in-int", Job.IdsFitInInt},
                                      {"drop-dead-params", Job.DropDeadParams},
                                      {"recursion-depth", Job.RecursionDepth},
                                      {"keep-ir", Job.KeepIR},
                                      {"host-cpu", Job.HostCPU},
                                      {"host-features", Job.HostFeatures},
                                      {"sanitizers", std::move(Sanitizers)}};

  raw_string_ostream(Body) << Settings;
  RecordHeader Header = {
      {}, FormatVersion, uint32_t(Body.size()), Code.Bitcode.size(), 0};
  copy(Magic, Header.Magic);
  Body += Code.Bitcode;
  Header.Checksum = image::checksum(Body.data(), Body.size());
  return std::string(reinterpret_cast<char *>(&Header), sizeof Header) + Body;
}

static Error readSettings(StringRef Text, StoredCode &Code) {
  Expected<json::Value> Settings = json::parse(Text);
  if (!Settings)
    return Settings.takeError();
  json::Path::Root Root;
  json::ObjectMapper Fields(*Settings, Root);
  DeviceJob &Job = Code.Job;
  std::vector<std::string> Targets, Sanitizers;
  int Writer = 0;
  if (!(Fields && Fields.map("llvm", Writer) &&
        Fields.map("source", Code.Source) &&
        Fields.map("image-set", Code.ImageSetSymbol) &&
        Fields.map("targets", Targets) &&
        Fields.map("default-targets", Job.IsImplicit) &&
        Fields.map("opt-level", Job.OptLevel) &&
        Fields.map("debug-level", Job.DebugLevel) &&
        Fields.map("fast-math", Job.FastMath) &&
        Fields.map("flush-denormals", Job.FlushDenormals) &&
        Fields.map("ids-fit-in-int", Job.IdsFitInInt) &&
        Fields.map("drop-dead-params", Job.DropDeadParams) &&
        Fields.map("recursion-depth", Job.RecursionDepth) &&
        Fields.map("keep-ir", Job.KeepIR) &&
        Fields.map("host-cpu", Job.HostCPU) &&
        Fields.map("host-features", Job.HostFeatures) &&
        Fields.map("sanitizers", Sanitizers)))
    return Root.getError();
  // Each Clang writes a device's IR in its own way.
  if (Writer != LLVM_VERSION_MAJOR)
    return createStringError("its device code comes from Scythe on Clang %d, "
                             "and this is Scythe on Clang %d; rebuild it",
                             Writer, LLVM_VERSION_MAJOR);
  for (StringRef Name : Sanitizers)
    Job.HostSanitizers.push_back(Attribute::getAttrKindFromName(Name));
  for (StringRef Name : Targets) {
    auto Named = parseTarget(Name);
    if (!Named)
      return Named.takeError();
    append_range(Code.Targets, *Named);
  }
  return Code.Targets.empty() ? createStringError("it names no target")
                              : Error::success();
}

Expected<std::vector<StoredCode>>
clang::scythe::deserialize(StringRef Section) {
  auto Damaged = [] {
    return createStringError("its device code is damaged; compile it again");
  };
  std::vector<StoredCode> Records;
  while (!(Section = Section.ltrim('\0')).empty()) {
    RecordHeader Header;
    if (Section.size() < sizeof Header || !Section.starts_with(Magic))
      return Damaged();
    std::memcpy(&Header, Section.data(), sizeof Header);
    if (Header.Version != FormatVersion)
      return createStringError(
          "its device code has format version %u, and this compiler reads "
          "version %u; rebuild it",
          Header.Version, FormatVersion);
    StringRef Body =
        Section.substr(sizeof Header, Header.SettingsSize + Header.BitcodeSize);
    if (Header.Checksum != image::checksum(Body.data(), Body.size()))
      return Damaged();
    StoredCode &Code = Records.emplace_back();
    if (Error Problem =
            readSettings(Body.take_front(Header.SettingsSize), Code))
      return Problem;
    Code.Bitcode = Body.substr(Header.SettingsSize);
    Section = Section.drop_front(sizeof Header + Body.size());
  }
  return Records;
}

void clang::scythe::storeCode(llvm::Module &M, StringRef Records) {
  embedBufferInModule(M, MemoryBufferRef(Records, ""), StoredCodeSection);
}
