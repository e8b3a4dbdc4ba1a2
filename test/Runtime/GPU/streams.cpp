// Independent commands get streams of their own, and native ones can be shared.
// RUN: %clangxx %for_gpus -I %S/../Core/Inputs -DBACKEND=ext_oneapi_cuda %s -o %t
// RUN: %on_cuda MOCK_STREAMS=1 %t | FileCheck %s --implicit-check-not='wait for'
// RUN: %clangxx %for_gpus -I %S/../Core/Inputs -DBACKEND=ext_oneapi_hip %s -o %t
// RUN: %on_hip MOCK_STREAMS=1 %t | FileCheck %s --implicit-check-not='wait for'
#include "expect.h"

#ifndef BACKEND
#define BACKEND ext_oneapi_cuda
#endif
constexpr sycl::backend Backend = sycl::backend::BACKEND;

int main() {
  sycl::queue Queue;
  int *Cells = sycl::malloc_device<int>(4, Queue);
  // CHECK: use stream 1
  // CHECK: use stream 2
  const sycl::event Left = Queue.fill(Cells, 1, 1);
  const sycl::event Right = Queue.fill(Cells + 1, 2, 1);
  // CHECK: hold stream 1
  // CHECK-NEXT: use stream 1
  sycl::event Joined = Queue.copy(Cells, Cells + 2, 2, {Left, Right});

  const sycl::context Context = Queue.get_context();
  expect(sycl::make_device<Backend>(sycl::get_native<Backend>(
             Queue.get_device())) == Queue.get_device());
  const sycl::queue Lender{sycl::property::queue::in_order()};
  const auto Stream = sycl::get_native<Backend>(Lender);
  sycl::queue Borrower = sycl::make_queue<Backend>(Stream, Context);
  expect(Borrower.is_in_order() &&
         sycl::get_native<Backend>(Borrower) == Stream);
  // CHECK: hold stream 3
  // CHECK-NEXT: use stream 3
  Borrower.fill(
      Cells, 3, 1,
      sycl::make_event<Backend>(sycl::get_native<Backend>(Joined), Context));
  // CHECK: wait for an event
  Joined.wait();
  expectError(sycl::errc::backend_mismatch,
              [&] { sycl::get_native<sycl::backend::opencl>(Queue); });
  std::fflush(stdout);
  std::_Exit(0);
}
