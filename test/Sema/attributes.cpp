// Attributes reach the table from every position, also out of templates and macros.
// RUN: %clangxx -fsycl -Werror -fsyntax-only -fsycl-int-header=%t.h %s
// RUN: FileCheck %s < %t.h
#include <sycl/sycl.hpp>

#ifdef __SCYTHE__
static_assert(__has_cpp_attribute(sycl::reqd_work_group_size));
#endif
using Item = sycl::nd_item<2>;

// CHECK-LABEL: {"sycl_A_
// CHECK: {8, 4, 1}, 16, 0x0},
template <int N> struct A {
  [[sycl::reqd_work_group_size(N, 8), intel::reqd_sub_group_size(16)]] void
  operator()(Item) const {}
};

// CHECK-LABEL: {"sycl_B_
// CHECK: {2, 3, 1}, 0, 0x0},
struct B {
  void operator()(Item) const noexcept [[sycl::reqd_work_group_size(3, 2)]] {}
  void operator()(int, int) const [[sycl::reqd_work_group_size(9, 9)]] {}
};

// CHECK-LABEL: {"sycl_C_
// CHECK: {10, 5, 1}, 0, 0x0},
template <int N> void inTemplate(sycl::queue &Q, sycl::nd_range<2> Range) {
  constexpr int Twice = 2 * N;
  Q.parallel_for<class C>(Range,
                          [](auto) [[sycl::reqd_work_group_size(N, Twice)]] {});
}

// CHECK-LABEL: {"sycl_Cgh_
// CHECK: {3, 7, 1}, 0, 0x0},
template <class T> struct Owner {
  template <int N> static void run(sycl::queue &Q, sycl::nd_range<2> Range) {
    Q.submit([&](auto &H) {
      H.template parallel_for<class Cgh>(
          Range, [](auto I) [[sycl::reqd_work_group_size(
                     N, sizeof(T) + decltype(I)::dimensions)]] {});
    });
  }
};

#define WIDTH(N) [[sycl::reqd_sub_group_size(N)]]

void launch(sycl::queue &Q, sycl::nd_range<2> Range) {
  Q.parallel_for(Range, A<4>());
  Q.parallel_for(Range, B());
  inTemplate<5>(Q, Range);
  Owner<char>::run<7>(Q, Range);
  // CHECK-LABEL: {"sycl_D_
  // CHECK: {0, 0, 0}, 32, 0x2},
  // This line could be a declaration, so the parser reads it twice.
  sycl::event(
      Q.parallel_for<class D>(
          Range, [](Item) WIDTH(32) [[sycl::device_has(
                     sycl::aspect::gpu)]] [[sycl::vec_type_hint(float),
                                            intel::kernel_args_restrict]] {}))
      .wait();
}
