// Each header of sycl_khr_split_headers stands alone, and has the macros.
// RUN: for header in %root/sycl-headers/sycl/khr/*.hpp %root/sycl-headers/sycl/khr/split_headers/*.hpp; do \
// RUN:   %clangxx -fsycl -fsycl-host-only -fno-sycl-header-cache -fsyntax-only -Werror -include $header -DALONE %s || exit; done
// RUN: %clangxx -fsycl -Wall -Werror %s -o %t && %each_device %t
#ifdef ALONE
static_assert(SYCL_KHR_SPLIT_HEADERS && SYCL_LANGUAGE_VERSION == 202012L);
SYCL_EXTERNAL void elsewhere();
#else
#include <sycl/khr/split_headers/builtins_integer.hpp>
#include <sycl/khr/split_headers/index_space.hpp>
#include <sycl/khr/split_headers/queue.hpp>
#include <sycl/khr/split_headers/usm.hpp>

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(4, Queue);
  Queue
      .parallel_for(sycl::nd_range<1>(4, 2),
                    [=](sycl::nd_item<1> Item) {
                      const int Index = Item.get_global_id(0);
                      Out[Index] = sycl::max(sycl::popcount(Index), 1);
                    })
      .wait();
  const bool IsRight = Out[0] == 1 && Out[3] == 2;
  sycl::free(Out, Queue);
  return !IsRight;
}
#endif
