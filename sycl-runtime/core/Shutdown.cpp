//===- Shutdown.cpp - What happens at exit --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Shutdown.h"
#include "HostThreads.h"
#include "Lane.h"
#include <cstdlib>

namespace scythe::runtime {

static std::atomic<bool> Exiting = false;

void finishWorkAtExit() {
  std::atexit([] {
    Exiting = true;
    immortal<HostThreads>().waitUntilIdle();
    Lane::finishAll();
  });
}

bool isExiting() { return Exiting; }

} // namespace scythe::runtime
