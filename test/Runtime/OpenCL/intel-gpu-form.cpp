// The form of kernels for Intel's GPUs gives right values, with a CPU driver standing in.
// REQUIRES: opencl
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/as-intel-gpu.cpp -o %t.so
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -O2 -Wno-deprecated-declarations -I %S/../Core/Inputs %s -o %t
// RUN: %on_opencl OPENCL_LAYERS=%t.so %t
#include "expect.h"
#include <vector>

constexpr std::size_t Items = 128, GroupItems = 64, Lanes = 32;

template <class T, class Function>
std::vector<T> fromEachItem(sycl::queue &Queue, Function Compute) {
  T *Out = sycl::malloc_shared<T>(Items, Queue);
  Queue
      .parallel_for(sycl::nd_range<1>(Items, GroupItems),
                    [=](sycl::nd_item<1> Item) {
                      Out[Item.get_global_id(0)] = Compute(Item);
                    })
      .wait_and_throw();
  std::vector<T> Results(Out, Out + Items);
  sycl::free(Out, Queue);
  return Results;
}

/// Some are negative, or have the top bit set.
template <class T> T valueAt(std::size_t Index) {
  return T(int(Index * 37 % 101) - 30);
}

template <class T, class Op, bool IsWhole> void combine(sycl::queue &Queue) {
  const auto Results =
      fromEachItem<std::array<T, 3>>(Queue, [](sycl::nd_item<1> Item) {
        const T Own = valueAt<T>(Item.get_global_id(0));
        const auto Over = [&](auto Group) {
          return std::array{
              sycl::reduce_over_group(Group, Own, Op()),
              sycl::inclusive_scan_over_group(Group, Own, Op()),
              sycl::exclusive_scan_over_group(Group, Own, T(7), Op())};
        };
        if constexpr (IsWhole)
          return Over(Item.get_group());
        else
          return Over(Item.get_sub_group());
      });
  constexpr std::size_t Size = IsWhole ? GroupItems : Lanes;
  for (std::size_t Index = 0; Index < Items; ++Index) {
    const auto UpTo = [&](std::size_t End, T Result) {
      for (std::size_t Each = Index / Size * Size; Each < End; ++Each)
        Result = Op()(Result, valueAt<T>(Each));
      return Result;
    };
    constexpr T Identity = sycl::known_identity_v<Op, T>;
    expect(Results[Index][0] == UpTo((Index / Size + 1) * Size, Identity));
    expect(Results[Index][1] == UpTo(Index + 1, Identity));
    expect(Results[Index][2] == UpTo(Index, 7));
  }
}

template <bool IsWhole> void combineEachKind(sycl::queue &Queue) {
  combine<float, sycl::plus<>, IsWhole>(Queue);
  combine<int, sycl::minimum<int>, IsWhole>(Queue);
  combine<unsigned long, sycl::maximum<>, IsWhole>(Queue);
}

void shuffleAndVote(sycl::queue &Queue) {
  const auto Results =
      fromEachItem<std::array<unsigned, 5>>(Queue, [](sycl::nd_item<1> Item) {
        const sycl::sub_group Group = Item.get_sub_group();
        const unsigned Own = Item.get_global_id(0);
        unsigned Votes = 0;
        sycl::ext::oneapi::group_ballot(Group, Own % 4 == 3)
            .extract_bits(Votes);
        return std::array{sycl::permute_group_by_xor(Group, Own, 5),
                          sycl::shift_group_left(Group, Own, 3),
                          sycl::shift_group_right(Group, Own, 2), Votes,
                          unsigned(sycl::any_of_group(Group, Own == 40))};
      });
  for (unsigned Index = 0; Index < Items; ++Index)
    expect(Results[Index] ==
           (std::array{Index ^ 5, Index % Lanes < 29 ? Index + 3 : Index,
                       Index % Lanes < 2 ? Index : Index - 2, 0x88888888,
                       unsigned(Index / Lanes == 1)}));
}

void updateFloats(sycl::queue &Queue) {
  using Atomic = sycl::atomic_ref<float, sycl::memory_order::relaxed,
                                  sycl::memory_scope::device>;
  float *Cells = sycl::malloc_shared<float>(4, Queue);
  std::fill_n(Cells, 4, 0);
  Queue.parallel_for(101, [=](std::size_t Index) {
    const float Own = valueAt<float>(Index);
    Atomic(Cells[0]).fetch_add(Own);
    Atomic(Cells[1]).fetch_sub(Own);
    Atomic(Cells[2]).fetch_min(Own);
    Atomic(Cells[3]).fetch_max(Own);
  });
  Queue.wait_and_throw();
  expect(Cells[0] == 2020 && Cells[1] == -2020);
  expect(Cells[2] == -30 && Cells[3] == 70);
  sycl::free(Cells, Queue);
}

/// One kernel serves launches whose ids fit in 32 bits, and others.
void countFrom(sycl::queue &Queue, std::size_t Offset) {
  std::size_t *Ids = sycl::malloc_shared<std::size_t>(101, Queue);
  std::fill_n(Ids, 101, 0);
  Queue.submit([&](sycl::handler &Group) {
    Group.parallel_for(
        sycl::range(100), sycl::id(Offset),
        [=](sycl::item<1> Item) { Ids[Item[0] - Offset] = Item[0]; });
  });
  Queue.wait_and_throw();
  expect(Ids[0] == Offset && Ids[99] == Offset + 99 && Ids[100] == 0);
  sycl::free(Ids, Queue);
}

int main() {
  sycl::queue Queue;
  expect(Queue.get_device().is_gpu());
  combineEachKind<false>(Queue);
  combineEachKind<true>(Queue);
  shuffleAndVote(Queue);
  updateFloats(Queue);
  for (const std::size_t Offset : {0UL, 5UL, 1UL << 33, 0UL})
    countFrom(Queue, Offset);
}
