//===- Specializer.h - The forms of a kernel --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A form is the kernel compiled again for what some of its launches have in
/// common. All forms give the same results, so no launch waits for one.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_SPECIALIZE_SPECIALIZER_H
#define SCYTHE_SYCL_RUNTIME_SPECIALIZE_SPECIALIZER_H

#include "KernelCache.h"
#include "core/Devices.h"
#include <chrono>

namespace scythe::runtime {

class Specializer {
public:
  /// Null if \p Generic cannot be specialised. The arguments outlive the
  /// result.
  static std::unique_ptr<Specializer> create(DeviceImpl &Device,
                                             const Image &Source,
                                             Program &Whole, Kernel &Generic);
  Specializer(DeviceImpl &Device, const Image &Source, Kernel &Generic);
  Specializer(const Specializer &) = delete;
  Specializer &operator=(const Specializer &) = delete;
  ~Specializer();

  /// The best form that is ready for this launch, whose object is bound.
  Kernel &choose(const Launch &Work, Array<unsigned long> Constants);
  /// For WaitClock, whose lock is held.
  void shareWait(double SecondsPerWork);

private:
  using Clock = std::chrono::steady_clock;
  /// A mask of the inputs that are known, their values, and then the constants.
  using Facts = std::vector<std::uint64_t>;

  /// An input is known once it has been the same for \c Patience launches.
  struct History {
    std::uint64_t Value = 0, HeldFor = 0, Patience = 0;
  };

  struct Form {
    enum { Unseen, Counting, Compiling, Compiled, Settled } State = Unseen;
    /// In all, and since the last wait.
    double Work = 0, RecentWork = 0;
    double SecondsWaited = 0;
    std::uint64_t Launches = 0;
    Clock::time_point FirstLaunch;
    std::string Request;
    KernelCache::Job Job;
    /// Each of these needs those before it.
    std::string Images;
    std::optional<Image> Chosen;
    std::unique_ptr<Program> Loaded;
    /// Null if it is settled on the generic kernel.
    std::unique_ptr<Kernel> Code;
  };

  std::optional<std::uint64_t> valueOf(std::size_t Index,
                                       const Launch &Work) const;
  void gatherFacts(const Launch &Work, Array<unsigned long> Constants);
  Kernel &prebuiltForm() const;
  Form *findForm();
  std::string request() const;
  bool takeAnswer(Form &Wanted);
  void compileIfBusy(Form &Wanted);
  void advance(Form &Wanted, double Work);
  void load(Form &Wanted);
  void report(const std::string &What) const;

  DeviceImpl &Device;
  const Image &Source;
  Kernel &Generic;
  const Array<image::Input> Inputs;
  /// See image::UnaliasedSuffix. It may be null.
  std::unique_ptr<Kernel> Unaliased;

  bool WantsShare = false;
  std::vector<History> Histories;
  /// Those of the launch at hand.
  Facts Current;
  std::map<Facts, Form> Forms;
  unsigned Answers = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_SPECIALIZE_SPECIALIZER_H
