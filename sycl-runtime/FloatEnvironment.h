//===- FloatEnvironment.h - Keeping the host's modes out --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A program may change its thread's rounding mode, flush denormals or trap on
/// exceptions, and new threads inherit that. None of it concerns a device.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_FLOATENVIRONMENT_H
#define SCYTHE_SYCL_RUNTIME_FLOATENVIRONMENT_H

#include <cfenv>
#include <fpu_control.h>
#include <xmmintrin.h>

namespace scythe::runtime {

/// While it lives, the thread computes as a new program does.
class DefaultFloatEnvironment {
public:
  DefaultFloatEnvironment() {
    // Reading two registers is much faster than fegetenv.
    fpu_control_t X87;
    _FPU_GETCW(X87);
    WasDefault =
        X87 == _FPU_DEFAULT && (SSE & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK;
    if (!WasDefault) {
      std::fegetenv(&Saved);
      std::fesetenv(FE_DFL_ENV);
    }
  }
  ~DefaultFloatEnvironment() {
    if (!WasDefault)
      std::fesetenv(&Saved);
    else if (_mm_getcsr() != SSE)
      _mm_setcsr(SSE);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment &) = delete;
  DefaultFloatEnvironment &operator=(const DefaultFloatEnvironment &) = delete;

private:
  const unsigned SSE = _mm_getcsr();
  bool WasDefault;
  std::fenv_t Saved;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_FLOATENVIRONMENT_H
