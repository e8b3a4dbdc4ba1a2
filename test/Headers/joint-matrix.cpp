// joint_matrix gives the same results with and without tensor cores.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
// With -DEVERY_FORM it covers each instruction of NVIDIA's, which takes long.
#include "Inputs/Check.h"
#include <sycl/ext/oneapi/matrix/matrix.hpp>

namespace experimental = sycl::ext::oneapi::experimental;
using namespace experimental::matrix;
using precision::tf32;
using sycl::half;
using sycl::sub_group;
using sycl::ext::oneapi::bfloat16;

constexpr layout ByRows = layout::row_major, ByColumns = layout::col_major;
/// Matrices lie in the corner of a square of this side.
constexpr int Side = 48;

template <class T>
using Stored = std::conditional_t<std::is_same_v<T, tf32>, float, T>;

template <class T> auto pointerTo(T *Memory) {
  return sycl::address_space_cast<sycl::access::address_space::global_space,
                                  sycl::access::decorated::no>(Memory);
}

template <class T> int indexOf(layout Order, int Row, int Column) {
  constexpr int Packed = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  if (Order == layout::ext_intel_packed)
    return Row / Packed * Side + Column * Packed + Row % Packed;
  return Order == ByRows ? Row * Side + Column : Column * Side + Row;
}

/// Whole numbers, so that every sum is exact.
template <class T> Stored<T> *numbers(Fixture &F, unsigned Seed) {
  auto *Values = F.allocate<Stored<T>>(Side * Side);
  for (int I = 0; I < Side * Side; ++I) {
    Seed = Seed * 1664525 + 1013904223;
    const int Range = std::is_integral_v<T> ? 256 : 13;
    Values[I] = Stored<T>(int(Seed >> 16) % Range - Range / 2);
  }
  return Values;
}

template <class T, class Expected>
void compare(Fixture &F, const T *Got, layout Order, int Rows, int Columns,
             Expected Want) {
  F.onHost([&](Check Expect) {
    for (int Row = 0; Row < Side; ++Row)
      for (int Column = 0; Column < Side; ++Column)
        Expect(Got[indexOf<T>(Order, Row, Column)] ==
               (Row < Rows && Column < Columns ? Want(Row, Column) : 0));
  });
}

template <class A, class B, class C, class D, int M, int N, int K,
          layout OrderA, layout OrderB>
void multiply(Fixture &F, std::size_t Items = 32) {
  const auto *InA = numbers<A>(F, 1);
  const auto *InB = numbers<B>(F, 2);
  const auto *InC =
      numbers<std::conditional_t<std::is_integral_v<C>, int, C>>(F, 3);
  D *Out = F.allocate<D>(Side * Side, 0);
  const layout OrderC = opaque(OrderA),
               OrderD = opaque(OrderB == ByRows ? ByColumns : ByRows);
  F.inEachWorkItem(sycl::nd_range<1>(Items, Items), [=](auto Item, Check) {
    const sub_group Group = Item.get_sub_group();
    joint_matrix<sub_group, A, use::a, M, K, OrderA> Left;
    joint_matrix<sub_group, B, use::b, K, N, OrderB> Right;
    joint_matrix<sub_group, C, use::accumulator, M, N> Addend;
    joint_matrix<sub_group, D, use::accumulator, M, N> Sum;
    joint_matrix_prefetch<M, K>(
        Group, InA, Side, OrderA,
        experimental::properties{experimental::prefetch_hint_L2});
    joint_matrix_load(Group, Left, pointerTo(InA), Side);
    joint_matrix_load(Group, Right, pointerTo(InB), Side);
    joint_matrix_load(Group, Addend, pointerTo(InC), Side, OrderC);
    joint_matrix_mad(Group, Sum, Left, Right, Addend);
    joint_matrix_mad(Group, Sum, Left, Right, Sum);
    joint_matrix_store(Group, Sum, pointerTo(Out), Side, OrderD);
  });
  compare(F, Out, OrderD, M, N, [&](int Row, int Column) {
    double Sum = InC[indexOf<C>(OrderC, Row, Column)];
    for (int I = 0; I < K; ++I)
      Sum += 2.0 * float(InA[indexOf<Stored<A>>(OrderA, Row, I)]) *
             float(InB[indexOf<Stored<B>>(OrderB, I, Column)]);
    return Sum;
  });
}

/// Takes a matrix through apply, and copies it to an accumulator and back.
template <class T, use Use, int Rows, int Columns, layout Order>
void transform(Fixture &F) {
  const auto *In = numbers<T>(F, 4);
  float *Out = F.allocate<float>(Side * Side);
  F.inEachWorkItem(sycl::nd_range<1>(32, 32), [=](auto Item, Check Expect) {
    const sub_group Group = Item.get_sub_group();
    joint_matrix<sub_group, T, Use, Rows, Columns, Order> Factor, Back;
    joint_matrix<sub_group, float, use::accumulator, Rows, Columns> Wide;
    joint_matrix<sub_group, half, use::accumulator, Rows, Columns> Narrow;
    joint_matrix_load(Group, Factor, pointerTo(In), Side);
    int Calls = 0;
    joint_matrix_apply(Group, Factor,
                       [&](Stored<T> &X) { X = X > 0 ? X - 1 : X, ++Calls; });
    Expect(sycl::reduce_over_group(Group, Calls, sycl::plus<>()) ==
           Rows * Columns);
    joint_matrix_copy(Group, Factor, Wide);
    joint_matrix_copy(Group, Wide, Back);
    joint_matrix_apply(Group, Factor, Back,
                       [&](auto X, auto Y) { Expect(X == Y); });
    joint_matrix_fill(Group, Narrow, 3);
    joint_matrix_apply(Group, Wide, Narrow, [](float &X, half &Y) { Y += X; });
    joint_matrix_apply(Group, Narrow, Wide, [](half &X, float &Y) { Y += X; });
    joint_matrix_store(Group, Wide, pointerTo(Out), Side, ByRows);
  });
  compare(F, Out, ByRows, Rows, Columns, [&](int Row, int Column) {
    const float X = In[indexOf<T *>(Order, Row, Column)];
    return 2 * (X > 0 ? X - 1 : X) + 3;
  });
}

#ifdef EVERY_FORM
template <class T, class C, class D, int M, int N, int K>
void eachLayout(Fixture &F) {
  multiply<T, T, C, D, M, N, K, ByRows, ByRows>(F);
  multiply<T, T, C, D, M, N, K, ByRows, ByColumns>(F);
  multiply<T, T, C, D, M, N, K, ByColumns, ByRows>(F);
  multiply<T, T, C, D, M, N, K, ByColumns, ByColumns>(F);
  if constexpr (std::is_same_v<C, D> && !std::is_same_v<C, half>) {
    transform<T, use::a, M, K, ByRows>(F);
    transform<T, use::a, M, K, ByColumns>(F);
    transform<T, use::b, K, N, ByRows>(F);
    transform<T, use::b, K, N, ByColumns>(F);
  }
}
template <class T, class C, class D> void eachShape(Fixture &F) {
  eachLayout<T, C, D, 16, 16, 16>(F);
  eachLayout<T, C, D, 8, 32, 16>(F);
  eachLayout<T, C, D, 32, 8, 16>(F);
}
#endif

using Defaults = matrix_params<experimental::architecture::nvidia_gpu_sm_80,
                               tf32, tf32, float>;
static_assert(Defaults::M == 16 && Defaults::N == 16 && Defaults::K == 8);

int main() {
  Fixture F;
  multiply<half, half, float, half, 16, 16, 16, ByRows, ByColumns>(F);
  multiply<tf32, tf32, float, float, 16, 16, 8, ByColumns, ByRows>(F);
  // Tensor cores have none of these.
  multiply<std::int8_t, std::uint8_t, int, int, 32, 8, 16, ByRows, ByRows>(F);
  multiply<bfloat16, bfloat16, float, float, 8, 16, 16, ByRows,
           layout::ext_intel_packed>(F);
  multiply<float, float, double, double, 3, 41, 35, ByRows, ByRows>(
      F, F.Queue.get_device().is_gpu() ? 32 : 7);
  transform<half, use::b, 16, 16, ByColumns>(F);
#ifdef EVERY_FORM
  eachShape<half, float, float>(F);
  eachShape<half, half, float>(F);
  eachShape<half, float, half>(F);
  eachShape<half, half, half>(F);
  eachShape<bfloat16, float, float>(F);
  eachShape<std::int8_t, int, int>(F);
  eachShape<std::uint8_t, int, int>(F);
  eachLayout<tf32, float, float, 16, 16, 8>(F);
  eachLayout<double, double, double, 8, 8, 4>(F);
#endif

  F.onHostAndDevice([](Check Expect) {
    Expect(round_to_tf32(opaque(2049.f)) == 2048 &&
           round_to_tf32(opaque(-2051.f)) == -2052);
    Expect(
        sycl::isnan(round_to_tf32(sycl::bit_cast<float>(opaque(0x7f800001)))));
  });
  F.onHost([&](Check Expect) {
    const combination First =
        F.Queue.get_device()
            .get_info<experimental::info::device::matrix_combinations>()
            .at(0);
    Expect(First.msize == 16 && First.nsize == 16 && First.ksize == 16);
    Expect(First.btype == matrix_type::fp16 &&
           First.dtype == matrix_type::fp32);
  });
}
