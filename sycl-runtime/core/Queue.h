//===- Queue.h - What a sycl::queue stands for ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_QUEUE_H
#define SCYTHE_SYCL_RUNTIME_CORE_QUEUE_H

#include "Timeline.h"

namespace scythe::runtime {

struct QueueImpl final : Object {
  QueueImpl(ContextImpl &Context, DeviceImpl &Device,
            const AsyncHandler &Handler, const Properties &Options,
            std::unique_ptr<Stream> Native = nullptr)
      : Object(Kind::Queue), Context(Context), Options(Options),
        Commands(Ref<Timeline>::make(Context.workerFor(Device), Options,
                                     Handler ? Handler : Context.Handler,
                                     std::move(Native))) {}

  /// Hands the errors that are known by now to the handler, and does not wait.
  ~QueueImpl() override {
    try {
      // With no handler, a fault is left for the next wait to report.
      if (Commands->Errors->hasHandler())
        deliverErrors();
      else
        Commands->Errors->deliver();
    } catch (...) {
      exitWith(Failure::current());
    }
  }

  void deliverErrors() const {
    for (CommandStream *Each : Commands->streams())
      Each->reach(0);
    Commands->Errors->deliver();
  }

  const Ref<ContextImpl> Context;
  const Properties Options;
  const Ref<Timeline> Commands;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_QUEUE_H
