// The source of kernels.o and kernels.inc, which are never rebuilt:
//   clang++ -fsycl -Os -fsycl-targets=all -fsycl-int-header=kernels.inc -c
#include <sycl/sycl.hpp>

struct Table {
  int *Base;
  int Steps[4];
};

extern "C" int weighedSum() {
  sycl::queue Queue;
  const Table Given = {sycl::malloc_shared<int>(1, Queue), {1, 2, 3, 4}};
  *Given.Base = 10;
  sycl::buffer<int> Sum(1);
  Queue.submit([&](sycl::handler &Group) {
    sycl::accessor Out(Sum, Group, sycl::write_only);
    sycl::local_accessor<int> Parts(4, Group);
    Group.parallel_for<class Weigh>(
        sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> Item) {
          const std::size_t I = Item.get_local_id(0);
          Parts[I] = *Given.Base * Given.Steps[I];
          Item.barrier();
          if (I == 0)
            Out[0] = Parts[0] + Parts[1] + Parts[2] + Parts[3];
        });
  });
  return sycl::host_accessor(Sum)[0];
}
