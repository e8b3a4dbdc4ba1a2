// Group scope has its effects once and shares its variables, in both forms of a
// hierarchical kernel.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu -O0 %s -o %t && %on_cpu %t
// Only the kernels of keepsOneWorkItem are left without real work-items.
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -fsycl-device-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=scythe-hierarchical
// CHECK-DAG: "scythe-hierarchical"="its variables are too large
// CHECK-DAG: "scythe-hierarchical"="it picks a private_memory
// CHECK-DAG: "scythe-hierarchical"="its work-item scopes are nested
// CHECK-DAG: "scythe-hierarchical"="it has no parallel_for_work_item
#include "Inputs/Check.h"

using Group = sycl::group<1>;
using Item = sycl::h_item<1>;
using Counter = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                 sycl::memory_scope::device>;
// More than a warp, and no multiple of a vector's width.
constexpr int Groups = 3, Size = 70;

static int idOf(Item I) { return static_cast<int>(I.get_local_id(0)); }

/// \p Kernel gets a row of zeros for its group, and must leave \p Want in it.
template <class Body, class Result>
static void check(Fixture &F, Body Kernel, Result Want,
                  int Line = __builtin_LINE()) {
  int *Out = F.allocate<int>(std::size_t{Groups} * Size);
  F.Queue
      .submit([&](sycl::handler &H) {
        H.parallel_for_work_group(
            sycl::range(Groups), sycl::range(Size),
            [=](Group G) { Kernel(G, Out + G.get_group_id(0) * Size); });
      })
      .wait();
  F.onHost([=](Check Expect) {
    for (int I = 0; I < Groups * Size; ++I)
      Expect(Out[I] == Want(I % Size), Line);
  });
}

static void effectsHappenOnce(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        Row[0] += 5;
        const int Ticket = Counter(Row[1]).fetch_add(7) + Row[0];
        int Expected = 0;
        const bool Won = Counter(Row[2]).compare_exchange_strong(Expected, 9);
        G.parallel_for_work_item([&](Item I) { Row[idOf(I)] += Ticket + Won; });
        if (G.leader() && Row[Size - 1] == 6)
          Row[Size - 1] *= 2;
      },
      [](int I) {
        return 6 + (I == 0 ? 5 : I == 1 ? 7 : I == 2 ? 9 : I == 69 ? 6 : 0);
      });
  // Every work-item takes the value from before the leader's store.
  check(
      F,
      [](Group G, int *Row) {
        while (Row[0] < 3) {
          const int Before = Row[0]++;
          G.parallel_for_work_item([&](Item I) {
            if (idOf(I) > 0)
              Row[idOf(I)] += Before;
          });
        }
      },
      [](int) { return 3; });
}

static void variablesAreShared(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        struct {
          char Low, High;
        } Pair = {0, 0};
        int Rounds = 0, Total = 0, Front[Size], Back[Size];
        int *From = Front, *To = Back;
        G.parallel_for_work_item([&](Item I) { From[idOf(I)] = idOf(I); });
        for (bool Again = true; Again; ++Rounds, std::swap(From, To)) {
          Again = false;
          G.parallel_for_work_item([&](Item I) {
            To[idOf(I)] = From[(idOf(I) + 1) % Size];
            if (idOf(I) == 40 && To[40] < 45)
              Again = true;
          });
        }
        G.parallel_for_work_item([&](Item I) {
          if (idOf(I) == 1)
            Pair.Low = 1;
          if (idOf(I) == 66)
            Pair.High = 2;
          Counter(Total) += 1;
        });
        G.parallel_for_work_item([=](Item I) {
          Row[idOf(I)] = From[idOf(I)] + Rounds + Total + Pair.Low + Pair.High;
        });
      },
      [](int I) { return (I + 5) % Size + 5 + Size + 3; });
}

static void leaderRunsLoops(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        int Squares[Size], Sums[Size], Found = -1;
        G.parallel_for_work_item(
            [&](Item I) { Squares[idOf(I)] = idOf(I) * idOf(I); });
        for (int K = 0, Sum = 0; K < Size; ++K) {
          Sums[K] = Sum += Squares[K];
          if (Sum < 0)
            return;
        }
        for (int K = 0; K < Size; ++K)
          if (Sums[K] > 50) {
            Found = K;
            break;
          }
        G.parallel_for_work_item(
            [&](Item I) { Row[idOf(I)] = Sums[idOf(I)] + Found; });
        for (int K = 1; K < Size; ++K)
          Row[0] += Row[K] > 0;
      },
      [](int I) { return I * (I + 1) * (2 * I + 1) / 6 + 5 + (I ? 0 : 69); });
}

static void logicalRanges(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        sycl::private_memory<int> Visits(G);
        G.parallel_for_work_item([&](Item I) { Visits(I) = 0; });
        for (const std::size_t Count : {0, 3, 150})
          G.parallel_for_work_item(Count, [&](Item I) {
            Visits(I) +=
                I.get_logical_local_id(0) % Size == I.get_physical_local_id(0);
          });
        G.parallel_for_work_item([&](Item I) { Row[idOf(I)] = Visits(I); });
      },
      [](int I) { return 2 + (I < 3) + (I < 10); });
}

struct Wide {
  long Words[5];
};
[[gnu::noinline]] static Wide countFrom(long N) {
  return {{N, N + 1, N + 2, N + 3, N + 4}};
}
[[gnu::noinline]] static void bump(int &Value, Wide By) {
  Value += static_cast<int>(By.Words[Value % 5]);
}
[[gnu::noinline]] static void addTo(const Group &G, const int &Value,
                                    sycl::private_memory<int> &Sum) {
  G.parallel_for_work_item([&](Item I) { Sum(I) += Value; });
}

struct Tracked {
  ~Tracked() { *Out += Value; }
  int Value = 11, *Out = nullptr;
};

static void helpersAndClasses(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        sycl::private_memory<Tracked> Own(G);
        sycl::private_memory<int> Sum(G);
        int Step = 0;
        G.parallel_for_work_item([&](Item I) {
          Sum(I) = idOf(I);
          Own(I).Out = Row + idOf(I);
        });
        for (int K = 0; K < 2; ++K) {
          bump(Step, countFrom(1));
          addTo(G, Step, Sum);
        }
        G.parallel_for_work_item([&](Item I) { Own(I).Value += Sum(I); });
      },
      [](int I) { return 11 + I + 1 + 3; });
}

struct WithMutable {
  mutable int Last = 0;
  void operator()(Group G, int *Row) const {
    G.parallel_for_work_item([&](Item I) {
      if (idOf(I) == Size - 1)
        Last += 4;
    });
    G.parallel_for_work_item([&](Item I) { Row[idOf(I)] = Last; });
  }
};

static void kernelObjectIsShared(Fixture &F) {
  check(F, WithMutable(), [](int) { return 4; });
  const std::array<int, 4> Table = {3, 5, 7, 9};
  check(
      F,
      [Table](Group G, int *Row) {
        const int *Chosen = nullptr;
        G.parallel_for_work_item([&](Item I) {
          if (idOf(I) == 50)
            Chosen = &Table[idOf(I) % 4];
        });
        G.parallel_for_work_item(
            [&](Item I) { Row[idOf(I)] = *Chosen + Table[idOf(I) % 4]; });
      },
      [](int I) { return 10 + I % 4 * 2; });
}

static void keepsOneWorkItem(Fixture &F) {
  check(
      F,
      [](Group G, int *Row) {
        int Large[20000];
        G.parallel_for_work_item(20000,
                                 [&](Item I) { Large[idOf(I)] = idOf(I); });
        G.parallel_for_work_item(
            [&](Item I) { Row[idOf(I)] = Large[19999 - idOf(I)]; });
      },
      [](int I) { return 19999 - I; });
  check(
      F,
      [](Group G, int *Row) {
        sycl::private_memory<int> Both[] = {G, G};
        G.parallel_for_work_item(
            [&](Item I) { Both[idOf(I) % 2](I) = idOf(I); });
        G.parallel_for_work_item(
            [&](Item I) { Row[idOf(I)] = Both[idOf(I) % 2](I); });
      },
      [](int I) { return I; });
  check(
      F,
      [](Group G, int *Row) {
        G.parallel_for_work_item(1, [&](Item) {
          G.parallel_for_work_item([&](Item I) { ++Row[idOf(I)]; });
        });
      },
      [](int) { return 1; });
  check(F, [](Group, int *Row) { ++Row[0]; }, [](int I) { return I == 0; });
}

constexpr sycl::specialization_id<int> Factor(2);

static void copiesAndHandlers(Fixture &F) {
  int *Data = F.allocate<int>(200, 4);
  F.Queue
      .submit([&](sycl::handler &H) {
        const sycl::local_accessor<int> Tile(100, H);
        H.set_specialization_constant<Factor>(3);
        H.parallel_for_work_group(
            sycl::range(2, 1), sycl::range(3, 8),
            [=](sycl::group<2> G, sycl::kernel_handler Handler) {
              const sycl::global_ptr<int> Far(Data + 100 * G[0]);
              const sycl::local_ptr<int> Near(Tile);
              G.wait_for(G.async_work_group_copy(Near, Far, 100));
              G.parallel_for_work_item({10, 10}, [&](sycl::h_item<2> I) {
                Tile[99 - I.get_local().get_linear_id()] *=
                    Handler.get_specialization_constant<Factor>();
              });
              sycl::group_barrier(G);
              G.async_work_group_copy(Far, Near, 100).wait();
            });
      })
      .wait();
  F.onHost(
      [=](Check Expect) { Expect(std::count(Data, Data + 200, 12) == 200); });
}

static void withoutGroupSize(Fixture &F) {
  int *Out = F.allocate<int>(2 * 3 * 5 * 37 + 2);
  auto Run = [&](auto Range, auto Kernel) {
    F.Queue
        .submit(
            [&](sycl::handler &H) { H.parallel_for_work_group(Range, Kernel); })
        .wait();
  };
  Run(sycl::range(1, 2, 1), [=](sycl::group<3> G) {
    G.parallel_for_work_item({3, 5, 37}, [&](sycl::h_item<3> I) {
      ++Out[G[1] * 555 + I.get_logical_local().get_linear_id()];
    });
  });
  // These count on the size, which is one unless another is required.
  Run(sycl::range(1), [=](Group G) {
    G.parallel_for_work_item([&](Item) { Counter{Out[1110]} += 1; });
  });
  Run(sycl::range(1), [=](Group G) [[sycl::reqd_work_group_size(6)]] {
    G.parallel_for_work_item([&](Item) { Counter{Out[1111]} += 1; });
  });
  F.onHost([=](Check Expect) {
    Expect(std::count(Out, Out + 1111, 1) == 1111 && Out[1111] == 6);
  });
}

int main() {
  Fixture F;
  effectsHappenOnce(F);
  variablesAreShared(F);
  leaderRunsLoops(F);
  logicalRanges(F);
  helpersAndClasses(F);
  kernelObjectIsShared(F);
  keepsOneWorkItem(F);
  copiesAndHandlers(F);
  withoutGroupSize(F);
}
