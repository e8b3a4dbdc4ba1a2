// Atomic updates from many work-items lose nothing.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

template <class T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed,
                                sycl::memory_scope::device>;

struct Totals {
  int Count, Least, Legacy, Swapped;
  unsigned long Bits;
  float Sum, Most;
  double Difference;
  short *Cursor;
};

int main() {
  constexpr int Items = 4096;
  Fixture F;
  short *Start = F.allocate<short>(Items);
  Totals *T = F.allocate<Totals>(1);
  T->Cursor = Start;
  F.inEachWorkItem(sycl::nd_range<1>(Items, 64), [=](auto Item, Check Expect) {
    const int Id = Item.get_global_id(0);
    ++Atomic<int>(T->Count);
    Atomic<int>(T->Least).fetch_min(-Id);
    Atomic<unsigned long>(T->Bits) |= 1UL << Id % 64;
    Atomic<float>(T->Sum) += 0.5f;
    Atomic<float>(T->Most).fetch_max(Id, sycl::memory_order::acq_rel);
    Atomic<double>(T->Difference).fetch_sub(2);
    *Atomic<short *>(T->Cursor)++ = 1;
    sycl::atomic_fetch_add(sycl::atomic<int>(sycl::global_ptr<int>(&T->Legacy)),
                           3);
    const Atomic<int> Swapped(T->Swapped);
    for (int Old = Swapped; !Swapped.compare_exchange_weak(Old, Old + 2);) {
    }

    const sycl::group<1> Group = Item.get_group();
    int &Local = *sycl::ext::oneapi::group_local_memory<int>(Group, 100);
    sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                     sycl::memory_scope::work_group,
                     sycl::access::address_space::local_space>
        Remaining(Local);
    Remaining -= 1;
    sycl::group_barrier(Group);
    Expect(Remaining.load() == 36);
  });
  F.onHost([=](Check Expect) {
    Expect(T->Count == Items && T->Least == 1 - Items && T->Bits == ~0UL);
    Expect(T->Legacy == 3 * Items && T->Swapped == 2 * Items);
    Expect(T->Sum == Items / 2 && T->Most == Items - 1);
    Expect(T->Difference == -2 * Items);
    Expect(std::count(Start, T->Cursor, 1) == Items);
  });
}
