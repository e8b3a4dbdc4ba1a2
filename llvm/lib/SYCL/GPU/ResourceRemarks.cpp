//===- ResourceRemarks.cpp - What a kernel takes of a GPU -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ResourceRemarks.h"
#include "Toolkit.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/SYCL/RunTool.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::scythe;

static void remarkWithoutFigures(RemarkList &Remarks, const Function &Kernel,
                                 StringRef Chip, StringRef Reason) {
  Remarks.add(KernelRemark::Passed, Kernel,
              formatv("uses {0} bytes of static local memory on {1}; its "
                      "registers and spills are unknown, since {2}",
                      describeKernel(Kernel).StaticLocalBytes, Chip, Reason));
}

/// The number before the first \p Unit in \p Text, or else zero.
static uint64_t numberBefore(StringRef Text, StringRef Unit) {
  const size_t End = Text.find(Unit);
  uint64_t Number = 0;
  if (End != StringRef::npos)
    to_integer(Text.take_front(End).rsplit(' ').second, Number, 10);
  return Number;
}

/// What `ptxas -v` prints, or else why there is nothing.
static Expected<std::string> reportOfPtxas(const DeviceJob &Job,
                                           StringRef PTX) {
  if (Job.Target.Arch.empty())
    return createStringError("the driver compiles its PTX at run time; name a "
                             "chip, as in '--offload-arch=sm_90'");
  const std::string Assembler = findInCUDA(Job, "bin/ptxas");
  if (Assembler.empty())
    return createStringError("CUDA's ptxas was not found; install the toolkit, "
                             "or name it with '--cuda-path='");
  SmallVector<StringRef> Arguments = {"--gpu-name", Job.Target.Arch, "-v"};
  append_range(Arguments, Job.PtxasArguments);
  std::string Report;
  raw_string_ostream OS(Report);
  if (Error Failure = runTool(Assembler, Arguments, PTX, "ptx", OS).takeError())
    return createStringError(
        StringRef(toString(std::move(Failure))).split('\n').first);
  return Report;
}

void llvm::scythe::remarkOnPTX(Pipeline &P, StringRef PTX) {
  RemarkList Remarks(P.module().getContext());
  if (!Remarks.wantsAny() || P.failed())
    return;
  const std::string &Arch = P.job().Target.Arch;
  const StringRef Chip = Arch.empty() ? "NVIDIA GPUs" : StringRef(Arch);
  std::string Report, Reason = "ptxas does not report them";
  if (Error Failure = reportOfPtxas(P.job(), PTX).moveInto(Report))
    Reason = toString(std::move(Failure));

  StringMap<StringRef> Sections;
  for (StringRef Section : split(Report, "Compiling entry function '"))
    Sections.insert(Section.split('\''));
  for (const Function *Kernel : kernelsOf(P.module())) {
    const StringRef Section = Sections.lookup(Kernel->getName());
    if (!Section.contains(" registers")) {
      remarkWithoutFigures(Remarks, *Kernel, Chip, Reason);
      continue;
    }
    const uint64_t Registers = numberBefore(Section, " registers");
    const uint64_t Stored = numberBefore(Section, " bytes spill stores");
    const std::string Spills =
        formatv("{0} bytes of spill stores and {1} of spill loads", Stored,
                numberBefore(Section, " bytes spill loads"));
    Remarks.add(KernelRemark::Passed, *Kernel,
                formatv("uses {0} registers, {1} bytes of stack and {2} bytes "
                        "of static local memory on {3}, with {4}",
                        Registers, numberBefore(Section, " bytes stack frame"),
                        numberBefore(Section, " bytes smem"), Chip,
                        Stored ? Spills : "no spills"));
    if (Stored)
      Remarks.add(KernelRemark::Missed, *Kernel,
                  formatv("does not fit in {0} registers on {1}: it has {2}",
                          Registers, Chip, Spills));
  }
  Remarks.emit();
}

static StringRef metadataNoteOf(StringRef CodeObject) {
  auto File = expectedToOptional(object::ELF64LEFile::create(CodeObject));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (!Sections)
    return {};
  StringRef Found;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error Damage = Error::success();
    for (const auto Note : File->notes(Section, Damage))
      if (Note.getType() == ELF::NT_AMDGPU_METADATA)
        Found = Note.getDescAsStringRef(Section.sh_addralign);
    consumeError(std::move(Damage));
  }
  return Found;
}

static bool readMetadata(msgpack::Document &Metadata, StringRef Code) {
  if (Code.starts_with(ELF::ElfMagic))
    return Metadata.readFromBlob(metadataNoteOf(Code), /*Multi=*/false);
  return Metadata.fromYAML(Code.rsplit("\t.amdgpu_metadata\n")
                               .second.split("\t.end_amdgpu_metadata")
                               .first);
}

void llvm::scythe::remarkOnAMDCode(Pipeline &P, StringRef Chip,
                                   StringRef Code) {
  RemarkList Remarks(P.module().getContext());
  if (!Remarks.wantsAny() || P.failed())
    return;
  msgpack::Document Metadata;
  StringMap<msgpack::MapDocNode> Entries;
  if (readMetadata(Metadata, Code) && Metadata.getRoot().isMap())
    for (msgpack::DocNode &Entry :
         Metadata.getRoot().getMap()["amdhsa.kernels"].getArray(true))
      if (Entry.isMap() && Entry.getMap()[".name"].isString())
        Entries.try_emplace(Entry.getMap()[".name"].getString(),
                            Entry.getMap());

  for (const Function *Kernel : kernelsOf(P.module())) {
    const auto Entry = Entries.find(Kernel->getName());
    if (Entry == Entries.end()) {
      remarkWithoutFigures(Remarks, *Kernel, Chip,
                           "the code object does not list them");
      continue;
    }
    auto Figure = [&](StringRef Key) -> uint64_t {
      const msgpack::DocNode &Node = Entry->second[Key];
      return Node.getKind() == msgpack::Type::UInt ? Node.getUInt() : 0;
    };
    const uint64_t Vectors = Figure(".vgpr_spill_count");
    const uint64_t Scalars = Figure(".sgpr_spill_count");
    const std::string Spills =
        formatv("{0} spills of vector registers and {1} of scalar ones",
                Vectors, Scalars);
    Remarks.add(KernelRemark::Passed, *Kernel,
                formatv("uses {0} vector and {1} scalar registers, {2} bytes "
                        "of stack and {3} bytes of static local memory on {4}, "
                        "with {5}",
                        Figure(".vgpr_count"), Figure(".sgpr_count"),
                        Figure(".private_segment_fixed_size"),
                        Figure(".group_segment_fixed_size"), Chip,
                        Vectors || Scalars ? Spills : "no spills"));
    if (Vectors || Scalars)
      Remarks.add(KernelRemark::Missed, *Kernel,
                  formatv("does not fit in its registers on {0}: it has {1}",
                          Chip, Spills));
  }
  Remarks.emit();
}
