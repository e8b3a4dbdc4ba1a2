//===- Queue.cpp - The queue class ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/CommandGroup.h"

using namespace scythe::runtime;
using Events = __scythe::__event_list;

static Timeline &commandsOf(const sycl::queue &Queue) {
  return *implOf<QueueImpl>(Queue).Commands;
}

template <class Function>
static sycl::event submitGroup(const sycl::queue &Queue, const Events &After,
                               Function Build) {
  CommandGroup Group(implOf<QueueImpl>(Queue));
  sycl::handler Handler(&Group);
  Group.dependOn(After);
  Build(Handler);
  return Group.submit();
}

static sycl::event submitBarrier(const sycl::queue &Queue, const Events &After,
                                 bool FollowsAll) {
  return submitGroup(Queue, After, [&](sycl::handler &Handler) {
    Request &Work = CommandGroup::of(Handler).Work;
    Work.FollowsAll = FollowsAll;
    Work.PrecedesAll = true;
  });
}

sycl::event
__scythe::__kernel_shortcut::__add_kernel(const __kernel_call &Call,
                                          const __launch_shape &Shape) const {
  return submitGroup(__queue, __after, [&](sycl::handler &Handler) {
    Handler.__add_kernel(Call, Shape);
  });
}

namespace sycl {

queue::queue(const device &Device, const property_list &List)
    : queue(Device, async_handler(), List) {}
queue::queue(const device &Device, const async_handler &Handler,
             const property_list &List)
    : queue(Device.get_platform().khr_get_default_context(), Device, Handler,
            List) {}
queue::queue(const context &Context, const device &Device,
             const property_list &List)
    : queue(Context, Device, async_handler(), List) {}
queue::queue(const context &Context, const device &Device,
             const async_handler &Handler, const property_list &List)
    : queue(share(*Ref<QueueImpl>::make(implOf<ContextImpl>(Context),
                                        implOf<DeviceImpl>(Device), Handler,
                                        List.__properties()))) {}

backend queue::get_backend() const noexcept {
  return get_device().get_backend();
}
context queue::get_context() const {
  return context(share(*implOf<QueueImpl>(*this).Context));
}
device queue::get_device() const {
  return device(share(implOf<QueueImpl>(*this).Device));
}
const Properties &queue::__properties() const noexcept {
  return implOf<QueueImpl>(*this).Options;
}
SCYTHE_INFO(queue, context, get_context())
SCYTHE_INFO(queue, device, get_device())

void queue::wait() { scythe::runtime::wait(commandsOf(*this)); }
void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}
void queue::throw_asynchronous() {
  Lane::collectFaults();
  commandsOf(*this).Errors->deliver();
}
bool queue::khr_empty() const { return isIdle(commandsOf(*this)); }

event queue::ext_oneapi_submit_barrier() {
  return submitBarrier(*this, {}, /*FollowsAll=*/true);
}
event queue::ext_oneapi_submit_barrier(const std::vector<event> &After) {
  return submitBarrier(*this, After, /*FollowsAll=*/false);
}

event queue::__submit(__group_function *Build, void *State) const {
  return submitGroup(*this, {},
                     [&](handler &Handler) { Build(State, Handler); });
}

event queue::__submit(__group_function *Build, void *State,
                      const queue &Fallback) const {
  try {
    return __submit(Build, State);
  } catch (const exception &) {
    return Fallback.__submit(Build, State);
  }
}

event queue::memcpy(void *To, const void *From, std::size_t Size,
                    const Events &After) {
  return submitGroup(*this, After,
                     [&](handler &Handler) { Handler.memcpy(To, From, Size); });
}

event queue::memset(void *To, int Value, std::size_t Size,
                    const Events &After) {
  const auto Byte = static_cast<unsigned char>(Value);
  return __fill(To, &Byte, 1, Size, After);
}

event queue::__fill(void *To, const void *Pattern, std::size_t Size,
                    std::size_t Count, const Events &After) {
  return submitGroup(*this, After, [&](handler &Handler) {
    Handler.__fill(To, Pattern, Size, Count);
  });
}

event queue::prefetch(const void *Start, std::size_t Size,
                      const Events &After) {
  return submitGroup(*this, After,
                     [&](handler &Handler) { Handler.prefetch(Start, Size); });
}

event queue::mem_advise(const void *Start, std::size_t Size, int Advice,
                        const Events &After) {
  return submitGroup(*this, After, [&](handler &Handler) {
    Handler.mem_advise(Start, Size, Advice);
  });
}

} // namespace sycl
