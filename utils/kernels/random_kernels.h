// Runs a kernel of random_kernels.py on the device and on the host, where each
// work-item of a group is a coroutine, and compares all that it wrote.
#include <sycl/sycl.hpp>

#include "verdicts.h"
#include <cassert>
#include <cstring>
#include <ucontext.h>
#include <vector>

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long;
using i128 = __int128;
using u128 = unsigned __int128;

#ifdef __SYCL_DEVICE_ONLY__
#define PLAIN
#define EXPECT(condition) assert(condition)
#else
// The reference must not share a fault of the optimiser.
#define PLAIN __attribute__((optnone))
inline bool hostHasFailed;
#define EXPECT(condition) (hostHasFailed |= !(condition))
#endif

constexpr u32 Items = 320, Limit = 300, NoVictim = ~0U;
/// Inputs may be indexed this far to either side.
constexpr u32 Reach = 1 << 16;

struct Quad {
  u32 x, y, z, w;
};
inline u32 sum(Quad q) { return q.x + 2 * q.y + 3 * q.z + 4 * q.w; }

template <u32 Count> struct Storage {
  u8 bytes[Count];
  i16 shorts[Count];
  u32 words[Count], totals[4];
  u64 longs[Count];
  Quad quads[Count];
};

struct Outputs {
  template <u32 Count>
  Outputs(Storage<Count> &all, u32 first)
      : bytes(all.bytes + first), shorts(all.shorts + first),
        words(all.words + first), totals(all.totals), longs(all.longs + first),
        quads(all.quads + first) {}
  u8 *bytes;
  i16 *shorts;
  u32 *words, *totals;
  u64 *longs;
  Quad *quads;
};
using Inputs = const Outputs;

[[gnu::noinline]] inline u32 opaque(u32 x, u32 y) { return x * 31 + (y >> 1); }
[[gnu::noinline]] inline u32 checked(u32 id, u32 victim, u32 x) {
  EXPECT(id != victim || x % 2 == 0);
  return x >> 1;
}
inline u128 spread(u32 x) {
  return (u128(0x9e3779b97f4a7c15) << 64 | 0xc2b2ae3d27d4eb4f) * x;
}
inline u32 fold(u128 x) { return x ^ x >> 32 ^ x >> 64 ^ x >> 96; }
inline void add(u32 &total, u32 value) {
  sycl::atomic_ref<u32, sycl::memory_order::relaxed,
                   sycl::memory_scope::device>(total) += value;
}

template <auto... Functions>
inline constexpr std::common_type_t<decltype(Functions)...> Table[] = {
    Functions...};

/// \p Owner keeps one kernel's functions from being callees in all the others.
template <class Owner, class Item> struct Callee {
  virtual u32 run(Owner, Item, Inputs, Outputs, u32, u32, u32 &, u32) const = 0;
};
struct FirstBase {
  virtual u32 salt() const { return seasoning; }
  u32 seasoning;
};
/// A call of run() comes through a thunk.
template <class Owner, class Item, auto Function>
struct Caller : FirstBase, Callee<Owner, Item> {
  explicit Caller(u32 value) { seasoning = value; }
  u32 run(Owner owner, Item it, Inputs in, Outputs out, u32 n, u32 x,
          u32 &outer, u32 fuel) const override {
    return Function(owner, it, in, out, n, x, outer, fuel) ^ salt();
  }
};
template <class Owner, class Item, auto Even, auto Odd> struct Objects {
  explicit Objects(u32 value) : even(value), odd(~value) {}
  const Callee<Owner, Item> &pick(u32 choice) const {
    if (choice % 2)
      return odd;
    return even;
  }
  Caller<Owner, Item, Even> even;
  Caller<Owner, Item, Odd> odd;
};

/// Local memory has these parts, each with a word for every work-item.
enum Part { Exchanged, Passed, Kept, Given, PartCount };

struct Ids {
  u64 global;
  u32 local, group, size, victim, lanes;
  u32 *shared;

  u32 subGroup() const { return local / lanes; }
  u32 first() const { return subGroup() * lanes; }
  u32 count() const { return size - first() < lanes ? size - first() : lanes; }
  u32 laneOf(u32 source) const {
    return source % lanes < count() ? source % lanes : 0;
  }
  u32 &word(Part part, u32 item) const { return shared[part * size + item]; }
  // These two need no barrier, but a compiler cannot tell.
  u32 &kept() const { return word(Kept, local); }
  u32 given(u32 source) const { return word(Given, source % size); }
};

template <int Dimensions> struct DeviceItem : Ids {
  sycl::nd_item<Dimensions> item;

  sycl::sub_group sub() const { return item.get_sub_group(); }
  void barrier() const { sycl::group_barrier(item.get_group()); }
  u32 exchange(u32 value, u32 source) const {
    word(Exchanged, local) = value;
    barrier();
    value = word(Exchanged, source % size);
    barrier();
    return value;
  }
  u32 groupSum(u32 value) const {
    return sycl::reduce_over_group(item.get_group(), value, sycl::plus<>());
  }
  /// Every sub-group function is a synchronization point.
  u32 passOn(u32 value, u32 source) const {
    word(Passed, local) = value;
    broadcast(value, 0);
    value = word(Passed, first() + laneOf(source));
    sycl::group_barrier(sub());
    return value;
  }
  u32 shuffle(u32 value, u32 source) const {
    return sycl::select_from_group(sub(), value, laneOf(source));
  }
  u32 broadcast(u32 value, u32 source) const {
    return sycl::group_broadcast(sub(), value, laneOf(source));
  }
  u32 shiftLeft(u32 value, u32 distance) const {
    return sycl::shift_group_left(sub(), value, distance);
  }
  u32 sum(u32 value) const {
    return sycl::reduce_over_group(sub(), value, sycl::plus<>());
  }
  u32 scan(u32 value) const {
    return sycl::exclusive_scan_over_group(sub(), value, sycl::plus<>());
  }
  u32 any(bool vote) const { return sycl::any_of_group(sub(), vote); }
  u32 all(bool vote) const { return sycl::all_of_group(sub(), vote); }
  u32 ballot(bool vote) const {
    u32 votes = 0;
    sycl::ext::oneapi::group_ballot(sub(), vote).extract_bits(votes);
    return votes;
  }
};

/// Runs the work-items of one group in turns.
class HostGroup {
public:
  HostGroup(u32 size, std::function<void(u32)> work)
      : offers(size), contexts(size), work(std::move(work)) {
    constexpr u32 StackBytes = 1 << 17;
    static char stacks[64][StackBytes];
    running = this;
    for (u32 local = 0; local < size; ++local) {
      getcontext(&contexts[local]);
      contexts[local].uc_stack = {stacks[local], 0, StackBytes};
      contexts[local].uc_link = &scheduler;
      makecontext(&contexts[local], [] { running->work(running->current); }, 0);
      ready.push_back(local);
    }
  }
  void run() {
    while (!ready.empty()) {
      current = ready.back();
      ready.pop_back();
      swapcontext(&scheduler, &contexts[current]);
    }
  }
  /// Returns once \p count work-items have come to the same \p place.
  void meet(u32 place, u32 count) {
    std::vector<u32> &here = waiting[place];
    here.push_back(current);
    if (here.size() == count) {
      ready.insert(ready.end(), here.begin(), here.end());
      here.clear();
    }
    swapcontext(&contexts[current], &scheduler);
  }

  std::vector<u32> offers;

private:
  static inline HostGroup *running;
  std::vector<ucontext_t> contexts;
  std::function<void(u32)> work;
  std::vector<u32> ready, waiting[9];
  ucontext_t scheduler;
  u32 current = 0;
};

struct HostItem : Ids {
  HostGroup *others;

  /// What each work-item of the sub-group, or else of the group, has offered.
  std::vector<u32> gather(u32 value, bool inSubGroup = true) const {
    const u32 place = inSubGroup ? 1 + subGroup() : 0;
    const u32 number = inSubGroup ? count() : size;
    const auto begin = others->offers.begin() + (inSubGroup ? first() : 0);
    others->meet(place, number);
    others->offers[local] = value;
    others->meet(place, number);
    std::vector<u32> all(begin, begin + number);
    others->meet(place, number);
    return all;
  }
  static u32 total(const std::vector<u32> &all, u32 number) {
    u32 result = 0;
    while (number--)
      result += all[number];
    return result;
  }

  void barrier() const { others->meet(0, size); }
  u32 exchange(u32 value, u32 source) const {
    return gather(value, false)[source % size];
  }
  u32 groupSum(u32 value) const { return total(gather(value, false), size); }
  u32 shuffle(u32 value, u32 source) const {
    return gather(value)[laneOf(source)];
  }
  u32 passOn(u32 value, u32 source) const { return shuffle(value, source); }
  u32 broadcast(u32 value, u32 source) const { return shuffle(value, source); }
  u32 shiftLeft(u32 value, u32 distance) const {
    const u32 lane = local - first();
    return shuffle(value, lane + distance < count() ? lane + distance : lane);
  }
  u32 sum(u32 value) const { return total(gather(value), count()); }
  u32 scan(u32 value) const { return total(gather(value), local - first()); }
  u32 any(bool vote) const { return sum(vote) != 0; }
  u32 all(bool vote) const { return sum(vote) == count(); }
  u32 ballot(bool vote) const { return sum(u32(vote) << (local - first())); }
};

template <bool Grouped, class Item, class Body>
void runItem(const Item &it, const Body &body, Inputs in, Outputs out) {
  if constexpr (Grouped) {
    it.kept() = it.word(Given, it.local) = in.words[it.global];
    it.barrier();
  }
  body(it, in, out, it.size / 7);
  if constexpr (Grouped)
    out.longs[Items - 1 - it.global] += it.kept();
}

enum class Shape { Range, Row, Tile };

class Checker {
public:
  Checker(int count, char **words) : verdicts(count, words) {
    auto *bytes = reinterpret_cast<u8 *>(inputs);
    for (u64 i = 0; i < sizeof(*inputs); ++i)
      bytes[i] = (i * i * 0x9e3779b97f4a7c15) >> 53;
  }

  /// \p Lanes is zero if work-items never wait for each other.
  template <Shape Kind, u32 Lanes, class Body>
  void check(int number, bool hasAsserts, Body body) {
    if (!verdicts.isWanted(number))
      return;
    // A short sub-group, or none.
    const u32 size = number % 2 ? 40 : 64;
    const char *problem = compare<Kind, Lanes>(body, size, NoVictim);
    if (!problem && hasAsserts)
      problem = compare<Kind, Lanes>(body, size, number * 37 % Items);
    Verdicts::report(number, problem);
  }

private:
#ifdef ONLY_WARPS
  static constexpr u32 lanesOf(u32) { return 32; }
#else
  static constexpr u32 lanesOf(u32 wanted) { return wanted ? wanted : 32; }
#endif

  template <Shape Kind, u32 Lanes, class Body>
  void launch(Body body, u32 size, u32 victim, Inputs in, Outputs out) {
    constexpr int Dimensions = Kind == Shape::Tile ? 2 : 1;
    constexpr u32 Width = lanesOf(Lanes);
    const auto shape = [&] {
      if constexpr (Kind == Shape::Tile)
        return sycl::nd_range<2>({Items / size * 2, size / 2}, {2, size / 2});
      else
        return sycl::nd_range<1>(Items, size);
    }();
    queue.submit([&](sycl::handler &h) {
      if constexpr (Kind == Shape::Range) {
        h.parallel_for(Items, [=](sycl::id<1> i) {
          runItem<false>(Ids{i, u32(i) % size, u32(i) / size, size, victim,
                             Width, nullptr},
                         body, in, out);
        });
      } else {
        sycl::local_accessor<u32> shared(PartCount * size, h);
        h.parallel_for(shape,
                       [=](sycl::nd_item<Dimensions> i)
                           [[sycl::reqd_sub_group_size(Width)]] {
                             const Ids ids{i.get_global_linear_id(),
                                           u32(i.get_local_linear_id()),
                                           u32(i.get_group(0)),
                                           size,
                                           victim,
                                           Width,
                                           &shared[0]};
                             runItem<Lanes != 0>(DeviceItem<Dimensions>{ids, i},
                                                 body, in, out);
                           });
      }
    });
    queue.wait_and_throw();
  }

  template <Shape Kind, u32 Lanes, class Body>
  const char *compare(Body body, u32 size, u32 victim) {
    const Inputs in(*inputs, Reach);
    std::memset(results, 0, 2 * sizeof(*results));
    faults = 0;
    launch<Kind, Lanes>(body, size, victim, in, Outputs(results[0], 0));
#ifndef __SYCL_DEVICE_ONLY__
    hostHasFailed = false;
    std::vector<u32> shared(PartCount * size);
    for (u32 group = 0; group < Items / size; ++group) {
      HostGroup items(size, [&](u32 local) {
        const Ids ids{group * size + local, local,        group, size, victim,
                      lanesOf(Lanes),       shared.data()};
        runItem<Lanes != 0>(HostItem{ids, &items}, body, in,
                            Outputs(results[1], 0));
      });
      items.run();
    }
    if (faults != hostHasFailed)
      return faults ? "a true assertion failed" : "a false assertion held";
#endif
    return faults || std::memcmp(results, results + 1, sizeof(*results)) == 0
               ? nullptr
               : "wrong results";
  }

  Verdicts verdicts;
  u32 faults = 0;
  sycl::queue queue{
      [this](const sycl::exception_list &all) { faults += all.size(); }};
  Storage<2 * Reach> *inputs =
      sycl::malloc_shared<Storage<2 * Reach>>(1, queue);
  Storage<Items> *results = sycl::malloc_shared<Storage<Items>>(2, queue);
};
