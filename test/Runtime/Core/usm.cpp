// USM allocations are aligned, can be looked up, and refuse misuse.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

using sycl::errc;
using Kind = sycl::usm::alloc;

template <class T> static void checkFill(sycl::queue &Queue, T Pattern) {
  for (const std::size_t Count : {1, 3, 5000}) {
    T *Device = sycl::malloc_device<T>(Count + 1, Queue);
    Queue.fill(Device, Pattern, Count, Queue.fill(Device, T(), Count + 1))
        .wait();
    std::vector<T> Got(Count + 1), Want(Count, Pattern);
    Want.emplace_back();
    Queue.copy(Device, Got.data(), Count + 1).wait();
    expect(Got == Want);
    sycl::free(Device, Queue);
  }
}

int main() {
  sycl::queue Queue;
  const sycl::context Context = Queue.get_context();
  for (const Kind Wanted : {Kind::host, Kind::device, Kind::shared}) {
    for (const std::size_t Alignment : {8, 256, 8192}) {
      char *Memory = sycl::aligned_alloc<char>(Alignment, 100, Queue, Wanted);
      expect(Memory &&
             reinterpret_cast<std::uintptr_t>(Memory) % Alignment == 0);
      expect(sycl::get_pointer_type(Memory + 99, Context) == Wanted);
      expect(sycl::get_pointer_device(Memory, Context) == Queue.get_device());
      expectError(errc::invalid, [&] { Queue.memset(Memory + 1, 0, 100); });
      expectError(errc::invalid, [&] { sycl::free(Memory + 1, Queue); });
      sycl::free(Memory, Queue);
      expect(sycl::get_pointer_type(Memory, Context) == Kind::unknown);
    }
    expect(!sycl::malloc(std::size_t{1} << 60, Queue, Wanted));
    expect(!sycl::malloc<long>(SIZE_MAX / 8 + 2, Queue, Wanted));
    expect(!sycl::aligned_alloc(24, 8, Queue, Wanted));
  }

  checkFill(Queue, 'x');
  checkFill<short>(Queue, 0x1234);
  checkFill(Queue, 1.5F);
  checkFill(Queue, 1.5);
  checkFill(Queue, std::array<char, 3>{1, 2, 3});

  using Allocator = sycl::usm_allocator<int, Kind::shared>;
  std::vector<int, Allocator> Values(3, 1, Allocator(Queue));
  Queue.single_task([Data = Values.data()] { Data[2] += Data[0]; }).wait();
  expect(Values[2] == 2);
}
