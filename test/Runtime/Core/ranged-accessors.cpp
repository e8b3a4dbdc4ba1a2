// Kernels, fills, copies and iterators touch only the window of an accessor.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

using Id = sycl::id<3>;
using Range = sycl::range<3>;
// Too wide for a driver's fill.
using Cell = std::array<short, 3>;
const Range Whole(5, 6, 7);

/// The indices in the buffer of a window's elements.
static std::vector<std::size_t> indicesOf(Range Window, Id At) {
  std::vector<std::size_t> Indices;
  for (std::size_t Z = 0; Z < Window[0]; ++Z)
    for (std::size_t Y = 0; Y < Window[1]; ++Y)
      for (std::size_t X = 0; X < Window[2]; ++X)
        Indices.push_back(((At[0] + Z) * Whole[1] + At[1] + Y) * Whole[2] +
                          At[2] + X);
  return Indices;
}

static void check(sycl::queue &Queue, Range Window, Id At) {
  const std::vector<std::size_t> Indices = indicesOf(Window, At);
  std::vector<Cell> Data(Whole.size()), Want(Whole.size()), Packed;
  for (const std::size_t Index : Indices)
    Packed.push_back(Want[Index] = {1, 2, short(Packed.size())});
  std::vector<Cell> Downloaded(Packed.size());
  {
    sycl::buffer Cells(Data.data(), Whole);
    const sycl::accessor Part(Cells, Window, At);
    Queue.fill(Part, Cell{1, 2, 3});
    Queue.submit([&](sycl::handler &Group) {
      Group.require(Part);
      Group.parallel_for(Window, [=](sycl::item<3> I) {
        Part[I[0]][I[1]][I[2]][2] = I.get_linear_id();
      });
    });

    // Through a flat buffer and back.
    sycl::buffer<Cell> Flat(Packed.size());
    Queue.copy(Part, sycl::accessor(Flat));
    Queue.fill(Part, Cell{});
    Queue.copy(sycl::accessor(Flat), Downloaded.data()).wait();
    expect(Downloaded == Packed);
    Queue.copy(Downloaded.data(), Part);

    const sycl::host_accessor Seen(Cells, Window, At, sycl::read_only);
    expect(std::equal(Seen.begin(), Seen.end(), Packed.begin(), Packed.end()));
    expect(Seen.get_pointer() + Indices[0] == &Seen[Id()]);
  }
  expect(Data == Want);
}

int main() {
  sycl::queue Queue;
  check(Queue, Whole, {});
  check(Queue, {2, 6, 7}, {3, 0, 0});
  check(Queue, {2, 3, 7}, {1, 2, 0});
  check(Queue, {2, 6, 3}, {1, 0, 4});
  check(Queue, {3, 2, 4}, {2, 3, 1});
  check(Queue, {1, 1, 1}, {4, 5, 6});
}
