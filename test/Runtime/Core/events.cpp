// Events can be polled, timed and used as barriers.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"
#include <thread>

namespace times = sycl::info::event_profiling;

static std::uint64_t checkedEnd(const sycl::event &Event) {
  const auto Start = Event.get_profiling_info<times::command_start>();
  const auto End = Event.get_profiling_info<times::command_end>();
  expect(Event.get_profiling_info<times::command_submit>() <= Start &&
         Start <= End);
  return End;
}

int main() {
  sycl::queue Queue, Timed{sycl::property::queue::enable_profiling()};
  int *Value = sycl::malloc_host<int>(1, Queue);
  const sycl::event Polled = Queue.single_task([=] { *Value = 1; });
  while (!isComplete(Polled))
    std::this_thread::yield();
  expect(*Value == 1);
  expectError(sycl::errc::invalid, [&] { checkedEnd(Polled); });

  Gate Start(Timed);
  const sycl::event Kernel =
      Timed.single_task(Start.event(), [=] { *Value = 2; });
  expect(Kernel.get_wait_list() == std::vector{Start.event()});
  Start.open();
  expect(checkedEnd(Kernel) > 0 && checkedEnd(Start.event()) > 0 &&
         *Value == 2);

  Gate Early(Queue);
  Queue.ext_oneapi_submit_barrier();
  const sycl::event Late = Queue.single_task([=] { *Value = 3; });
  expect(!isComplete(Late) && !Queue.khr_empty());
  Early.open();
  Queue.wait();
  expect(Queue.khr_empty() && *Value == 3);
  sycl::free(Value, Queue);
}
