// What a host task throws reaches the nearest handler, once.
// RUN: %compile %s -o %t && %each_device %t
// RUN: not --crash %on_cpu %t unhandled 2>&1 | FileCheck %s
// CHECK: error: nobody catches this
// CHECK: note: give the queue an async_handler
#include "expect.h"

static sycl::async_handler addTo(int &Total) {
  return [&Total](const sycl::exception_list &Errors) {
    for (const std::exception_ptr &Error : Errors)
      try {
        std::rethrow_exception(Error);
      } catch (int Weight) {
        Total += Weight;
      }
  };
}

template <class T> static sycl::event fail(sycl::queue &Queue, T Thrown) {
  return Queue.submit(
      [&](sycl::handler &Group) { Group.host_task([=] { throw Thrown; }); });
}

int main(int Count, char **) {
  if (Count > 1) {
    sycl::queue Queue;
    fail(Queue, std::runtime_error("nobody catches this")).wait_and_throw();
  }

  int AtQueue = 0, AtContext = 0;
  const sycl::device Device;
  const sycl::context Context(Device, addTo(AtContext));
  {
    sycl::queue Queue(Context, Device, addTo(AtQueue));
    fail(Queue, 1);
    fail(Queue, 2);
    Queue.wait();
    expect(AtQueue == 0);
    Queue.throw_asynchronous();
    Queue.wait_and_throw();
    expect(AtQueue == 3);
    fail(Queue, 4).wait_and_throw();
    expect(AtQueue == 7);
    fail(Queue, 8).wait();
  }
  expect(AtQueue == 15 && AtContext == 0);

  sycl::queue Plain(Context, Device);
  fail(Plain, 16).wait_and_throw();
  expect(AtContext == 16);

  // An event also answers for the queues that it depends on, but for no other.
  sycl::queue Middle(Context, Device), Last(Context, Device);
  sycl::queue Unrelated(Context, Device, addTo(AtQueue));
  fail(Unrelated, 32).wait();
  const sycl::event Between =
      Middle.ext_oneapi_submit_barrier({fail(Plain, 64)});
  Last.ext_oneapi_submit_barrier({Between}).wait_and_throw();
  expect(AtQueue == 15 && AtContext == 80);
}
