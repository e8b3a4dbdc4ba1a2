// Runs a kernel of random_kernels.py on the device and on the host, where each
// work-item of a group is a thread, and compares all that it wrote.
#include <cstdio>
#include <cstring>
#include <pthread.h>
#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

using u32 = unsigned;
using u64 = unsigned long;

constexpr u32 Items = 320, Limit = 300;
/// Inputs may be indexed this far to either side.
constexpr u32 Reach = 1 << 16;

struct Quad {
  u32 x, y, z, w;
};
inline u32 sum(Quad q) { return q.x + 2 * q.y + 3 * q.z + 4 * q.w; }

template <u32 Count> struct Storage {
  unsigned char bytes[Count];
  u32 words[Count], totals[4];
  u64 longs[Count];
  Quad quads[Count];
};

struct Outputs {
  template <u32 Count>
  Outputs(Storage<Count> &all, u32 first)
      : bytes(all.bytes + first), words(all.words + first), totals(all.totals),
        longs(all.longs + first), quads(all.quads + first) {}
  unsigned char *bytes;
  u32 *words, *totals;
  u64 *longs;
  Quad *quads;
};
using Inputs = const Outputs;

[[gnu::noinline]] inline u32 opaque(u32 x, u32 y) { return x * 31 + (y >> 1); }
inline void add(u32 &total, u32 value) {
  sycl::atomic_ref<u32, sycl::memory_order::relaxed,
                   sycl::memory_scope::device>(total) += value;
}

struct Ids {
  u64 global;
  u32 local, group, size;
  u32 laneOf(u32 source) const {
    const u32 left = size - local / 32 * 32;
    return source % 32 < left ? source % 32 : 0;
  }
};

struct DeviceItem : Ids {
  sycl::nd_item<1> item;
  u32 *shared;
  u32 exchange(u32 value, u32 source) const {
    shared[local] = value;
    sycl::group_barrier(item.get_group());
    value = shared[source % size];
    sycl::group_barrier(item.get_group());
    return value;
  }
  u32 shuffle(u32 value, u32 source) const {
    return sycl::select_from_group(item.get_sub_group(), value, laneOf(source));
  }
};

struct HostItem : Ids {
  pthread_barrier_t *barrier;
  u32 *shared;
  u32 exchange(u32 value, u32 source) const {
    shared[local] = value;
    pthread_barrier_wait(barrier);
    value = shared[source % size];
    pthread_barrier_wait(barrier);
    return value;
  }
  u32 shuffle(u32 value, u32 source) const {
    return exchange(value, local / 32 * 32 + laneOf(source));
  }
};

class Checker {
public:
  Checker() {
    auto *bytes = reinterpret_cast<unsigned char *>(inputs);
    for (u64 i = 0; i < sizeof(*inputs); ++i)
      bytes[i] = (i * i * 0x9e3779b97f4a7c15) >> 53;
  }

  template <bool Grouped, class Body> void check(int seed, Body body) {
    const Inputs in(*inputs, Reach);
    for (u32 size : {40u, 64u}) {
      const u32 n = size / 7;
      std::memset(results, 0, 2 * sizeof(*results));
      const Outputs out(results[0], 0), expected(results[1], 0);
      queue.submit([&](sycl::handler &h) {
        sycl::local_accessor<u32> shared(size, h);
        h.parallel_for(sycl::nd_range<1>(Items, size), [=](sycl::nd_item<1> i) {
          const Ids ids{i.get_global_id(0), u32(i.get_local_id(0)),
                        u32(i.get_group(0)), size};
          body(DeviceItem{ids, i, &shared[0]}, in, out, n);
        });
      });
      queue.wait_and_throw();
      runOnHost(Grouped, size, [&](HostItem i) { body(i, in, expected, n); });
      if (std::memcmp(results, results + 1, sizeof(*results)) != 0) {
        std::printf("kernel %d is wrong with groups of %u\n", seed, size);
        ++failures;
      }
    }
  }

  int failures = 0;

private:
  static void runOnHost(bool grouped, u32 size,
                        const std::function<void(HostItem)> &run) {
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, nullptr, size);
    std::vector<u32> shared(size);
    std::vector<std::thread> threads;
    for (u32 local = 0; local < size; ++local) {
      auto runItem = [&, local] {
        for (u32 group = 0; group < Items / size; ++group)
          run({{group * size + local, local, group, size},
               &barrier,
               shared.data()});
      };
      if (grouped)
        threads.emplace_back(runItem);
      else
        runItem();
    }
    for (std::thread &thread : threads)
      thread.join();
    pthread_barrier_destroy(&barrier);
  }

  sycl::queue queue;
  Storage<2 * Reach> *inputs =
      sycl::malloc_shared<Storage<2 * Reach>>(1, queue);
  Storage<Items> *results = sycl::malloc_shared<Storage<Items>>(2, queue);
};
