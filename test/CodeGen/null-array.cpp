// Indexing a null pointer fails the kernel; its branch is not just dropped.
// RUN: %clangxx -fsycl -O2 -g1 %s -o %t && %each_device %t | FileCheck %s
// CHECK: guarded: 4
// CHECK: read or wrote through a null pointer
#include <sycl/sycl.hpp>

static void stage(sycl::local_ptr<int> Scratch, int Id, int *Out) {
  Scratch[Id] = Id;
  Out[Id] = Scratch[Id] + 1;
}

int main() {
  sycl::queue Queue([](const sycl::exception_list &Errors) {
    for (const std::exception_ptr &Error : Errors)
      std::rethrow_exception(Error);
  });
  int *Out = sycl::malloc_shared<int>(8, Queue);
  const sycl::nd_range<1> Range(8, 8);
  Queue
      .parallel_for(Range,
                    [=](sycl::nd_item<1> Item) {
                      const sycl::local_ptr<int> Scratch;
                      const int Id = Item.get_local_id(0);
                      Out[Id] = 4;
                      if (Scratch)
                        stage(Scratch, Id, Out);
                    })
      .wait_and_throw();
  std::printf("guarded: %d\n", Out[1]);
  try {
    Queue
        .parallel_for(Range,
                      [=](sycl::nd_item<1> Item) {
                        if (const int Id = Item.get_local_id(0); Id % 2)
                          stage(nullptr, Id, Out);
                      })
        .wait_and_throw();
  } catch (const sycl::exception &Error) {
    std::puts(Error.what());
  }
  sycl::free(Out, Queue);
}
