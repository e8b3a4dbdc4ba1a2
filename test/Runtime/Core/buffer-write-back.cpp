// The last copy of a buffer writes back where its constructor and setters say.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"
#include <list>

using Buffer = sycl::buffer<int>;

/// The queue is gone when this returns, and the kernel may be pending.
template <class Allocator>
static void addTen(sycl::buffer<int, 1, Allocator> Data) {
  sycl::queue().submit([&](sycl::handler &Group) {
    const sycl::accessor Values(Data, Group);
    Group.parallel_for(Data.get_range(),
                       [=](sycl::id<1> I) { Values[I] += 10; });
  });
}

struct CountingAllocator : std::allocator<int> {
  int *allocate(std::size_t Count) {
    return ++*Live, std::allocator<int>::allocate(Count);
  }
  void deallocate(int *Memory, std::size_t Count) {
    --*Live;
    std::allocator<int>::deallocate(Memory, Count);
  }
  int *Live;
};

int main() {
  std::vector<int> Host(100, 1);
  addTen(Buffer(Host));
  expect(Host.back() == 11);
  addTen(Buffer(std::as_const(Host).data(), Host.size()));
  addTen(Buffer(Host.begin(), Host.end()));
  expect(Host.back() == 11);

  std::list<int> Elsewhere(Host.size());
  for (const bool WritesBack : {false, true}) {
    {
      Buffer Data(Host);
      Data.set_final_data(Elsewhere.begin());
      Data.set_write_back(WritesBack);
      addTen(Data);
    }
    expect(Host.back() == 11 && Elsewhere.back() == (WritesBack ? 21 : 0));
  }

  const auto Shared = std::make_shared<int>(2);
  addTen(Buffer(Shared, 1));
  expect(*Shared == 12);

  // A sub-buffer and a reinterpreted buffer keep their parent alive.
  std::optional<Buffer> Tail;
  {
    Buffer Whole(Host);
    Tail = Buffer(Whole, 96, 4).reinterpret<char>().reinterpret<int>();
  }
  addTen(*Tail);
  Tail.reset();
  expect(Host[95] == 11 && Host[96] == 21);

  // So does a host task, which must not wait for itself.
  sycl::queue Queue;
  Gate Start(Queue);
  Queue.submit([&](sycl::handler &Group) {
    Buffer Data(Host.begin(), Host.end());
    const sycl::accessor Values(Data, Group, sycl::read_only_host_task);
    Group.depends_on(Start.event());
    Group.host_task([Data, Values, &Host] { Host[0] = Values[96]; });
  });
  Start.open();
  Queue.wait();
  expect(Host[0] == 21);

  // Data belong to no context, so a buffer that is bound to one works anywhere.
  addTen(Buffer(Host, sycl::property::buffer::context_bound(sycl::context())));
  expect(Host[0] == 31);

  int Live = 0;
  {
    const sycl::buffer<int, 1, CountingAllocator> Data(Host.begin(), Host.end(),
                                                       {{}, &Live});
    addTen(Data);
    expect(Live == 1);
  }
  expect(Live == 0);
}
