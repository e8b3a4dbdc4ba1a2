//===- Specializer.cpp - The forms of a kernel ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Specializer.h"
#include "Loading.h"
#include "Settings.h"
#include "scythe/specialization_request.h"
#include <cstdio>
#include <cstring>

namespace scythe::runtime {

// Work is a guess at the instructions that each compute unit runs.

/// Less takes about as long as launching it.
static constexpr double LeastWork = 1 << 15;
/// A form takes about a tenth of that to load.
static constexpr double SecondsToCompile = 0.001;
/// For each kernel: the sets of facts that are watched, and those compiled.
static constexpr std::size_t MaxForms = 256, MaxAnswers = 32;
/// A launch waits for a driver's build, so the kernel must have run for longer.
static constexpr std::chrono::seconds TimeToBuild(2);

static const SpecializeSettings &settings() {
  return SpecializeSettings::get();
}
static KernelCache &cache() { return immortal<KernelCache>(); }

std::unique_ptr<Specializer> Specializer::create(DeviceImpl &Device,
                                                 const Image &Source,
                                                 Program &Whole,
                                                 Kernel &Generic) {
  if (Generic.Compiled->Cost == 0 || settings().Off)
    return nullptr;
  auto Created = std::make_unique<Specializer>(Device, Source, Generic);
  if (const image::Kernel *Second = Source.findKernel(
          Generic.Entry->__key + std::string(image::UnaliasedSuffix)))
    Created->Unaliased = loadKernel(Whole, Source, *Generic.Entry, *Second);
  return Created;
}

Specializer::Specializer(DeviceImpl &Device, const Image &Source,
                         Kernel &Generic)
    : Device(Device), Source(Source), Generic(Generic),
      Inputs(Source.array<image::Input>(Generic.Compiled->Inputs)) {}

Specializer::~Specializer() {
  const std::lock_guard Guard(Device.Waits.Lock);
  auto &All = Device.Waits.Sharers;
  All.erase(std::remove(All.begin(), All.end(), this), All.end());
}

void Specializer::report(const std::string &What) const {
  if (settings().Verbose)
    std::fprintf(stderr, "scythe: the kernel at %s:%u %s\n",
                 Generic.Entry->__file, Generic.Entry->__line, What.c_str());
}

static std::uint64_t read(const Launch &Work, std::uint32_t Offset,
                          std::size_t Bytes) {
  std::uint64_t Value = 0;
  std::memcpy(&Value, Work.Object + Offset, Bytes);
  return Value;
}

std::optional<std::uint64_t> Specializer::valueOf(std::size_t Index,
                                                  const Launch &Work) const {
  const auto [Where, Bytes] = Inputs[Index];
  if (Where.From != image::Source::Object) {
    if (settings().NoSizes)
      return std::nullopt;
    return (Where.From == image::Source::GlobalSize ? Work.GlobalSize
            : Where.From == image::Source::GlobalOffset
                ? Work.GlobalOffset
                : Work.GroupSize)[Where.Index];
  }
  if (Bytes != 0) {
    // A larger number is an address, a seed or part of a real.
    constexpr std::uint64_t Largest = std::uint64_t{1} << 36;
    const std::uint64_t Value = read(Work, Where.Index, Bytes);
    if (settings().NoScalars || Value + Largest > 2 * Largest)
      return std::nullopt;
    return Value;
  }
  if (settings().NoPointers)
    return std::nullopt;
  const std::uint64_t Address = read(Work, Where.Index, sizeof(void *));
  const std::uint64_t Alignment = Address % image::PointerAlignment == 0
                                      ? std::uint64_t{image::IsAligned}
                                      : 0;
  // Programs move pointers out of their block, so an inner one proves nothing.
  if (!Device.Memory.startsBlock(fromNative<const void *>(Address)))
    return Alignment;
  std::size_t First = 0;
  while (Inputs[First].Bytes != 0 ||
         read(Work, Inputs[First].Where.Index, sizeof(void *)) != Address)
    ++First;
  return Alignment + (First + 1) * image::FirstAllocation;
}

void Specializer::gatherFacts(const Launch &Work,
                              Array<unsigned long> Constants) {
  // A change after so many launches starts a new phase of the program.
  constexpr std::uint64_t Phase = 32;
  const bool IsFirst = Histories.empty();
  Histories.resize(Inputs.size());
  Current.assign(1, 0);
  for (std::size_t Index = 0; Index < Inputs.size(); ++Index) {
    const std::optional<std::uint64_t> Value = valueOf(Index, Work);
    if (!Value)
      continue;
    History &Past = Histories[Index];
    if (*Value != Past.Value) {
      if (!IsFirst)
        Past.Patience = Past.HeldFor >= Phase
                            ? 0
                            : std::max(Past.Patience, 2 * Past.HeldFor);
      Past.Value = *Value;
      Past.HeldFor = 0;
    }
    if (++Past.HeldFor > Past.Patience) {
      Current.front() |= std::uint64_t{1} << Index;
      Current.push_back(*Value);
    }
  }
  if (Generic.Compiled->Flags & image::ReadsConstants)
    Current.insert(Current.end(), Constants.begin(), Constants.end());
}

std::string Specializer::request() const {
  std::vector<image::Fact> Known;
  auto Next = Current.begin() + 1;
  for (std::size_t Index = 0; Index < Inputs.size(); ++Index)
    if (Current.front() >> Index & 1)
      Known.push_back({Inputs[Index], 0, *Next++});
  const Facts Constants(Next, Current.end());
  const std::string_view Key = Generic.Entry->__key;
  const auto Count = [](const auto &Range) {
    return static_cast<std::uint32_t>(Range.size());
  };
  const image::Request Head = {image::Version,
                               Count(Known),
                               Count(Constants),
                               Count(Key),
                               Count(Device.Info.TargetName),
                               Source.header().IR.Count,
                               Source.header().Checksum};
  std::string Bytes;
  const auto Append = [&](const auto *Elements, std::size_t Number) {
    Bytes.append(reinterpret_cast<const char *>(Elements),
                 Number * sizeof(*Elements));
  };
  Append(&Head, 1);
  Append(Known.data(), Known.size());
  Append(Constants.data(), Constants.size());
  return Bytes.append(Key).append(Device.Info.TargetName);
}

/// Of those in the program itself, the best for the launch at hand.
Kernel &Specializer::prebuiltForm() const {
  if (!Unaliased || settings().NoPointers)
    return Generic;
  for (std::size_t Index = 0; Index < Inputs.size(); ++Index)
    if (Inputs[Index].Bytes == 0 &&
        Histories[Index].Value !=
            image::IsAligned + (Index + 1) * image::FirstAllocation)
      return Generic;
  return *Unaliased;
}

/// Null if no more can be watched.
Specializer::Form *Specializer::findForm() {
  if (const auto Found = Forms.find(Current); Found != Forms.end())
    return &Found->second;
  if (Answers >= MaxAnswers)
    return nullptr;
  if (Forms.size() >= MaxForms)
    for (auto Each = Forms.begin(); Each != Forms.end();)
      Each = Each->second.State == Form::Counting ? Forms.erase(Each)
                                                  : std::next(Each);
  return Forms.size() < MaxForms ? &Forms[Current] : nullptr;
}

/// Returns whether the cache has an answer that is whole.
bool Specializer::takeAnswer(Form &Wanted) {
  std::optional<std::string> Answer = cache().find(Wanted.Request);
  if (!Answer)
    return false;
  Wanted.Images = std::move(*Answer);
  const ImageList List(
      reinterpret_cast<const unsigned char *>(Wanted.Images.data()),
      Wanted.Images.size());
  if (!List.Problems.empty() ||
      (List.Images.empty() && !Wanted.Images.empty()) ||
      !std::all_of(List.Images.begin(), List.Images.end(),
                   [](const Image &Each) { return Each.isIntact(); }))
    return false;
  const auto HasKernel = [&](const Image &Code, const ImageFit &Fit) {
    const image::Kernel *Compiled = Code.findKernel(Generic.Entry->__key);
    return Compiled && Fit.suits(*Compiled);
  };
  if (const Image *Best = findBestImage(List, *Device.Driver, HasKernel).first)
    Wanted.Chosen = *Best;
  Wanted.State = Wanted.Chosen ? Form::Compiled : Form::Settled;
  if (!Wanted.Chosen)
    report("stays as it is: no specialised form suits the device");
  return true;
}

void Specializer::load(Form &Wanted) {
  Wanted.State = Form::Settled;
  // Loading waits for the kernels that are running.
  if (Device.HasWaitingKernel && !settings().Eager)
    return report("stays as it is: a kernel may be waiting for this launch");
  const Image &Code = *Wanted.Chosen;
  const image::Kernel &Compiled = *Code.findKernel(Generic.Entry->__key);
  std::unique_ptr<Kernel> Created;
  try {
    Wanted.Loaded = loadProgram(*Device.Driver, Code, nullptr);
    Created = loadKernel(*Wanted.Loaded, Code, *Generic.Entry, Compiled);
  } catch (const Error &Cause) {
    return report(std::string("stays as it is: ") + Cause.what());
  }
  Created->HasConstants = true;
  if (Created->MaxGroupItems < Generic.MaxGroupItems)
    return report("stays as it is: its specialised form takes smaller groups");
  if ((Generic.Compiled->Flags & image::HasInexactMath) &&
      !Created->roundsLike(Generic))
    return report(
        "stays as it is: its specialised form would round differently");
  Wanted.Code = std::move(Created);
  report("is specialised");
}

void Specializer::compileIfBusy(Form &Wanted) {
  // For a program that seldom waits. It errs on the short side.
  const double WorkPerSecond = Device.isCPU() ? 5e10 : 2e12;
  double Seconds = std::max(Wanted.SecondsWaited, Wanted.Work / WorkPerSecond);
  // Arguments that have been seen once may never come again.
  if (Wanted.Launches == 1 &&
      !(Generic.Compiled->Flags & image::ReadsConstants))
    Seconds /= 16;
  if (Answers >= MaxAnswers ||
      (Seconds < SecondsToCompile && !settings().Eager))
    return;
  const std::string_view IR = Source.text(Source.header().IR);
  if (settings().Eager)
    cache().compile(Wanted.Request, IR);
  else
    Wanted.Job = cache().start(Wanted.Request, IR);
  if (!Wanted.Job && !settings().Eager)
    return;
  report("is being compiled for its launches");
  Wanted.State = Form::Compiling;
  ++Answers;
}

void Specializer::shareWait(double SecondsPerWork) {
  WantsShare = false;
  for (auto &[Known, Each] : Forms)
    if (Each.State == Form::Counting && Each.RecentWork > 0) {
      Each.SecondsWaited += std::exchange(Each.RecentWork, 0) * SecondsPerWork;
      compileIfBusy(Each);
    }
}

void WaitClock::share(Clock::duration Waited) noexcept {
  // An idle device takes about so long to answer.
  constexpr std::chrono::microseconds Latency(20);
  if (Waited <= Latency)
    return;
  const std::lock_guard Guard(Lock);
  const std::chrono::duration<double> Seconds = Waited - Latency;
  for (Specializer *Each : Sharers)
    Each->shareWait(Seconds.count() / Work);
  Sharers.clear();
  IsNeeded = false;
  Work = 0;
}

void Specializer::advance(Form &Wanted, double Work) {
  const bool IsEager = settings().Eager;
  if (Wanted.State == Form::Unseen) {
    if (!cache().obstacle().empty()) {
      Answers = MaxAnswers;
      Wanted.State = Form::Settled;
      return report("stays as it is: " + cache().obstacle());
    }
    Wanted.State = Form::Counting;
    Wanted.FirstLaunch = Clock::now();
    Wanted.Request = request();
    Answers += takeAnswer(Wanted);
  }
  if (Wanted.State == Form::Counting) {
    ++Wanted.Launches;
    Wanted.Work += Work;
    Wanted.RecentWork += Work;
    if (!std::exchange(WantsShare, true))
      Device.Waits.Sharers.push_back(this);
    if (!Device.Waits.IsNeeded.exchange(true))
      Device.Waits.Work = Work;
    compileIfBusy(Wanted);
  }
  if (Wanted.State == Form::Compiling && (IsEager || *Wanted.Job) &&
      !takeAnswer(Wanted)) {
    Wanted.State = Form::Settled;
    report("stays as it is: the cache has no answer; is its folder private and "
           "writable?");
  }
  if (Wanted.State == Form::Compiled &&
      (IsEager || !Device.Driver->fit(*Wanted.Chosen).NeedsBuild ||
       Clock::now() - Wanted.FirstLaunch > TimeToBuild))
    load(Wanted);
}

Kernel &Specializer::choose(const Launch &Work,
                            Array<unsigned long> Constants) {
  const auto [X, Y, Z] = Work.GlobalSize;
  // A GPU takes as long for a few work-items as for enough to fill it.
  const double Fewest = Device.isCPU() ? 1 : 256;
  const double Amount =
      static_cast<double>(Generic.Compiled->Cost) *
      std::max(static_cast<double>(X * Y * Z) / Device.Info.ComputeUnits,
               Fewest);
  if (Amount < LeastWork && !settings().Eager)
    return Generic;

  const std::lock_guard Guard(Device.Waits.Lock);
  Device.Waits.Work += Amount;
  gatherFacts(Work, Constants);
  if (Current.front() == 0 &&
      !(Generic.Compiled->Flags & image::ReadsConstants))
    return prebuiltForm();
  Form *Wanted = findForm();
  if (Wanted && Wanted->State != Form::Settled)
    advance(*Wanted, Amount);
  return Wanted && Wanted->Code ? *Wanted->Code : prebuiltForm();
}

} // namespace scythe::runtime
