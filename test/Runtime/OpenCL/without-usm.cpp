// Kernels run on a real driver with each other way to have pointers.
// REQUIRES: opencl
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/lesser-driver.cpp -o %t.so
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -I %S/../Core/Inputs %s -o %t
// DEFINE: %{lesser} = %on_opencl OPENCL_LAYERS=%t.so
// RUN: %{lesser} POINTERS=fine %t | FileCheck %s -DSHARED=1
// RUN: %{lesser} POINTERS=coarse %t | FileCheck %s -DSHARED=0
// RUN: %{lesser} POINTERS=addresses %t | FileCheck %s -DSHARED=0
#include "expect.h"
#include <cassert>

struct Link {
  const Link *Next;
  int Value;
};

static sycl::ext::oneapi::experimental::device_global<int> Total{100};

int main() {
  int Faults = 0;
  sycl::queue Queue(
      [&](const sycl::exception_list &Errors) {
        for (const std::exception_ptr &Error : Errors)
          expectError(sycl::errc::kernel,
                      [&] { std::rethrow_exception(Error); });
        Faults += static_cast<int>(Errors.size());
      },
      sycl::property::queue::in_order());

  // CHECK: shared [[SHARED]]
  const bool HasShared =
      Queue.get_device().has(sycl::aspect::usm_shared_allocations);
  std::printf("shared %d\n", HasShared);

  const Link *Head = nullptr;
  for (int Value = 1; Value <= 3; ++Value) {
    const Link Front = {Head, Value};
    Link *Stored = HasShared ? sycl::malloc_shared<Link>(1, Queue)
                             : sycl::malloc_device<Link>(1, Queue);
    if (HasShared)
      *Stored = Front;
    else
      Queue.copy(&Front, Stored, 1).wait();
    Head = Stored;
    // CHECK-NEXT: total 101
    // CHECK-NEXT: total 104
    // CHECK-NEXT: total 110
    Queue.submit([&](sycl::handler &Group) {
      const sycl::stream Out(100, 20, Group);
      Group.single_task([=] {
        const Link *At = Head;
        for (int Left = Value; Left > 1; --Left, At = At->Next)
          Total += At->Value;
        Total += At->Value;
        Out << "total " << Total.get() << sycl::endl;
      });
    });
  }
  Queue.wait();

  // CHECK: I[0] < Limit
  sycl::buffer<int> Sum(1);
  for (const std::size_t Limit : {5, 10, 1000}) {
    Queue.submit([&](sycl::handler &Group) {
      Group.parallel_for(
          sycl::range(1000),
          sycl::reduction(Sum, Group, std::plus<>(),
                          sycl::property::reduction::initialize_to_identity()),
          [=](sycl::id<1> I, auto &Partial) {
            assert(I[0] < Limit);
            Partial += 2;
          });
    });
    Queue.wait_and_throw();
  }
  expect(Faults == 2 && Sum.get_host_access()[0] == 2000);
}
