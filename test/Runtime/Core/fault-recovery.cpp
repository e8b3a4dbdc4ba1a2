// A handler hears of each faulting launch once, and the queue goes on working.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

int main() {
  int Reports = 0;
  sycl::queue Queue([&](const sycl::exception_list &Errors) {
    for (const std::exception_ptr &Error : Errors)
      expectError(sycl::errc::kernel, [&] { std::rethrow_exception(Error); });
    Reports += Errors.size();
  });
  int *Sum = sycl::malloc_shared<int>(1, Queue);
  for (const std::size_t Limit : {0, 5000, 1 << 20}) {
    *Sum = 0;
    Queue.parallel_for(sycl::range(1 << 16),
                       sycl::reduction(Sum, std::plus<>()),
                       [=](sycl::id<1> I, auto &Partial) {
                         assert(I[0] < Limit);
                         Partial += 1;
                       });
    Queue.wait_and_throw();
  }
  expect(Reports == 2 && *Sum == 1 << 16);
  sycl::free(Sum, Queue);
}
