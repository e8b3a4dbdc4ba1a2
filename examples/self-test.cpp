//===- self-test.cpp - The checks of sycl-ls --check ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Usage: self-test [CHECK]. It runs one check on the default device, or lists
/// them.
//===----------------------------------------------------------------------===//

#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

namespace {

bool Failed = false;

/// Runs what \p Launch adds to a command group, and compares its results with
/// those of \p Expected. Not every device has memory that the host can touch.
template <class T = long long, class Launcher, class Model>
void expect(sycl::queue &Queue, const char *What, std::size_t Count,
            Launcher Launch, Model Expected, T Initial = -1) {
  std::vector<T> Results(Count, Initial);
  {
    sycl::buffer<T> Buffer(Results.data(), Count);
    Queue.submit([&](sycl::handler &Group) {
      Launch(Group, sycl::accessor(Buffer, Group, sycl::read_write));
    });
    Queue.wait_and_throw();
  }
  std::size_t Wrong = 0, First = 0;
  for (std::size_t I = Count; I-- > 0;)
    if (Results[I] != static_cast<T>(Expected(I))) {
      ++Wrong;
      First = I;
    }
  if (Wrong == 0)
    return;
  std::printf("%s: expected %s, got %s at index %zu; %zu of %zu are wrong\n",
              What, std::to_string(static_cast<T>(Expected(First))).c_str(),
              std::to_string(Results[First]).c_str(), First, Wrong, Count);
  Failed = true;
}

void checkCaptures(sycl::queue &Queue) {
  struct Mixed {
    char Letter;
    unsigned Low : 3, High : 5;
    const int *Data;
    short Table[3];
    float Scale;
  };
  const int Numbers[] = {10, 20, 30};
  int *Data = sycl::malloc_device<int>(3, Queue);
  if (!Data)
    throw std::bad_alloc();
  Queue.copy(Numbers, Data, 3).wait();
  const Mixed Fields = {'a', 5, 17, Data, {1, 2, 3}, 0.5F};
  const auto Sum = [](const Mixed &From, const int *Held, std::size_t I) {
    return From.Letter + From.Low * 1000 + From.High * 10000 +
           static_cast<int>(static_cast<float>(Held[I]) * From.Scale) *
               From.Table[I];
  };
  expect(
      Queue, "fields of a struct", 3,
      [&](sycl::handler &Group, auto Out) {
        Group.parallel_for(
            3, [=](std::size_t I) { Out[I] = Sum(Fields, Fields.Data, I); });
      },
      [&](std::size_t I) { return Sum(Fields, Numbers, I); });

  struct {
    const int *Slots[5000];
  } Large;
  for (std::size_t I = 0; I < std::size(Large.Slots); ++I)
    Large.Slots[I] = Data + I % 3;
  expect(
      Queue, "pointers in a large array", std::size(Large.Slots),
      [&](sycl::handler &Group, auto Out) {
        Group.parallel_for(Out.size(),
                           [=](std::size_t I) { Out[I] = *Large.Slots[I]; });
      },
      [&](std::size_t I) { return Numbers[I % 3]; });
  sycl::free(Data, Queue);
}

constexpr std::size_t Groups = 16;

std::size_t groupSizeOf(const sycl::queue &Queue) {
  return std::min<std::size_t>(
      Queue.get_device().get_info<sycl::info::device::max_work_group_size>(),
      128);
}

void checkPointers(sycl::queue &Queue) {
  static constexpr long long Primes[] = {2, 3, 5, 7};
  const std::size_t Size = groupSizeOf(Queue);
  expect(
      Queue, "a pointer into each kind of memory", Groups * Size,
      [&](sycl::handler &Group, auto Out) {
        const sycl::local_accessor<long long> Shared(Size, Group);
        Group.parallel_for(
            sycl::nd_range<1>(Out.size(), Size), [=](sycl::nd_item<1> Item) {
              const std::size_t I = Item.get_global_id(0);
              const long long Own = 100 + Out[I];
              Shared[I % Size] = 200;
              Out[I] = 300;
              const long long *Places[] = {&Own, &Shared[I % Size], &Out[I],
                                           &Primes[I / 4 % 4]};
              Out[I] = *Places[I % 4] + 1;
            });
      },
      [](std::size_t I) {
        const long long Values[] = {99, 200, 300, Primes[I / 4 % 4]};
        return Values[I % 4] + 1;
      });
}

void checkBarriers(sycl::queue &Queue) {
  constexpr std::size_t Rounds = 5, Step = 37;
  const std::size_t Size = groupSizeOf(Queue);
  const sycl::nd_range<1> Range(Groups * Size, Size);
  expect(
      Queue, "values passed round a group", Groups * Size,
      [&](sycl::handler &Group, auto Out) {
        const sycl::local_accessor<long long> Shared(Size, Group);
        Group.parallel_for(Range, [=](sycl::nd_item<1> Item) {
          const std::size_t Self = Item.get_local_id(0);
          auto Value = static_cast<long long>(Item.get_global_id(0));
          for (std::size_t Round = 0; Round < Rounds; ++Round) {
            Shared[Self] = Value;
            sycl::group_barrier(Item.get_group());
            Value = Shared[(Self + Step) % Size];
            sycl::group_barrier(Item.get_group());
          }
          Out[Item.get_global_id(0)] = Value;
        });
      },
      [&](std::size_t I) { return I - I % Size + (I + Rounds * Step) % Size; });
  expect(
      Queue, "a scan over a group", Groups * Size,
      [&](sycl::handler &Group, auto Out) {
        Group.parallel_for(Range, [=](sycl::nd_item<1> Item) {
          Out[Item.get_global_id(0)] = sycl::inclusive_scan_over_group(
              Item.get_group(), static_cast<int>(Item.get_local_id(0)),
              sycl::plus<>());
        });
      },
      [&](std::size_t I) { return I % Size * (I % Size + 1) / 2; });
}

void checkSubGroups(sycl::queue &Queue) {
  // The last sub-group is short.
  const std::size_t Size = groupSizeOf(Queue) - 3;
  const std::size_t Width =
      Queue.get_device().get_info<sycl::info::device::sub_group_sizes>().back();
  const auto Check = [&](const char *What, auto OnDevice, auto OnHost) {
    expect(
        Queue, What, Groups * Size,
        [&](sycl::handler &Group, auto Out) {
          Group.parallel_for(
              sycl::nd_range<1>(Out.size(), Size), [=](sycl::nd_item<1> Item) {
                Out[Item.get_global_id(0)] =
                    OnDevice(Item.get_sub_group(),
                             static_cast<int>(Item.get_local_id(0)));
              });
        },
        [&](std::size_t I) {
          const std::size_t Self = I % Size, First = Self - Self % Width;
          return OnHost(Self - First, First, std::min(Width, Size - First));
        });
  };
  Check(
      "1000 * size + lane",
      [](sycl::sub_group Lanes, int) {
        return Lanes.get_local_linear_range() * 1000 +
               Lanes.get_local_linear_id();
      },
      [](auto Lane, auto, auto Count) { return Count * 1000 + Lane; });
  Check(
      "a shuffle",
      [](sycl::sub_group Lanes, int Self) {
        return sycl::select_from_group(Lanes, Self,
                                       (Lanes.get_local_linear_id() + 1) %
                                           Lanes.get_local_linear_range());
      },
      [](auto Lane, auto First, auto Count) {
        return First + (Lane + 1) % Count;
      });
  Check(
      "a sum",
      [](sycl::sub_group Lanes, int Self) {
        return sycl::reduce_over_group(Lanes, Self, sycl::plus<>());
      },
      [](auto, auto First, auto Count) {
        return First * Count + Count * (Count - 1) / 2;
      });
  Check(
      "a vote",
      [](sycl::sub_group Lanes, int Self) {
        return sycl::any_of_group(Lanes, Self == 41);
      },
      [](auto, auto First, auto Count) { return 41 - First < Count; });
}

template <class T, sycl::memory_scope Scope = sycl::memory_scope::device>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, Scope>;

template <class T> void checkSums(sycl::queue &Queue, const char *What) {
  constexpr std::size_t Bins = 4, Each = 500;
  expect<T>(
      Queue, What, Bins,
      [](sycl::handler &Group, auto Out) {
        Group.parallel_for(Bins * Each, [=](std::size_t I) {
          Atomic<T>(Out[I % Bins]).fetch_add(static_cast<T>(I % Bins + 1));
        });
      },
      [](std::size_t I) { return Each * (I + 1); }, 0);
}

void checkAtomics(sycl::queue &Queue) {
  checkSums<int>(Queue, "sums of int");
  checkSums<float>(Queue, "sums of float");
  if (Queue.get_device().has(sycl::aspect::atomic64))
    checkSums<long long>(Queue, "sums of long long");
  const std::size_t Size = groupSizeOf(Queue);
  expect<int>(
      Queue, "sums in local memory", Groups,
      [&](sycl::handler &Group, auto Out) {
        const sycl::local_accessor<int> Sum(1, Group);
        Group.parallel_for(
            sycl::nd_range<1>(Groups * Size, Size), [=](sycl::nd_item<1> Item) {
              if (Item.get_group().leader())
                Sum[0] = 0;
              sycl::group_barrier(Item.get_group());
              Atomic<int, sycl::memory_scope::work_group>(Sum[0]).fetch_add(3);
              sycl::group_barrier(Item.get_group());
              Atomic<int>(Out[Item.get_group(0)]).fetch_max(Sum[0]);
            });
      },
      [&](std::size_t) { return 3 * Size; });
}

void checkFaults(sycl::queue &Plain) {
  std::vector<std::string> Reports;
  sycl::queue Queue(Plain.get_device(), [&](const sycl::exception_list &All) {
    for (const std::exception_ptr &Each : All)
      try {
        std::rethrow_exception(Each);
      } catch (const std::exception &Report) {
        Reports.emplace_back(Report.what());
      }
  });
  // The second round shows that the queue goes on working.
  for (const std::size_t Culprit : {77, 1000}) {
    expect(
        Queue, "work-items beside a failed assert", 1000,
        [&](sycl::handler &Group, auto Out) {
          Group.parallel_for(Out.size(), [=](std::size_t I) {
            Out[I] = 1;
            assert(I != Culprit);
            Out[I] = 2;
          });
        },
        [&](std::size_t I) { return I == Culprit ? 1 : 2; });
    const std::size_t Expected = Culprit < 1000;
    if (Reports.size() != Expected ||
        (Expected && Reports[0].find("I != Culprit") == std::string::npos)) {
      std::printf("reports of 'I != Culprit': expected %zu, got %zu\n",
                  Expected, Reports.size());
      for (const std::string &Report : Reports)
        std::puts(Report.c_str());
      Failed = true;
    }
    Reports.clear();
  }
}

} // namespace

int main(int Count, char **Arguments) try {
  // What was printed must outlive a crash.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const std::pair<std::string, void (*)(sycl::queue &)> Checks[] = {
      {"captures", checkCaptures}, {"pointers", checkPointers},
      {"barriers", checkBarriers}, {"sub-groups", checkSubGroups},
      {"atomics", checkAtomics},   {"faults", checkFaults}};
  for (const auto &[Name, Check] : Checks)
    if (Count == 1) {
      std::puts(Name.c_str());
    } else if (Name == Arguments[1]) {
      sycl::queue Queue;
      Check(Queue);
      return Failed;
    }
  if (Count != 1)
    std::printf("there is no check '%s'\n", Arguments[1]);
  return Count != 1;
} catch (const std::exception &Problem) {
  std::printf("exception: %s\n", Problem.what());
  return 1;
}
