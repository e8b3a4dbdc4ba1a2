// A host accessor holds back the commands that conflict with it, and no others.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

using Buffer = sycl::buffer<int>;

static sycl::event doubleInto(sycl::queue &Queue, Buffer &Source,
                              Buffer &Target) {
  return Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor From(Source, Group, sycl::read_only);
    const sycl::accessor To(Target, Group, sycl::write_only);
    Group.single_task([=] { To[0] = 2 * From[0]; });
  });
}

int main() {
  sycl::queue Queue;
  int Values[] = {1, 0, 50, 0};
  Buffer Whole(Values, 4);
  Buffer A(Whole, 0, 1), B(Whole, 1, 1), C(Whole, 2, 1), D(Whole, 3, 1);

  std::optional<sycl::host_accessor<int>> Original(A), Copy(Original);
  const sycl::event Held = doubleInto(Queue, A, B);
  doubleInto(Queue, C, D).wait();
  expect(sycl::host_accessor(D)[0] == 100);
  Original.reset();
  expect(!isComplete(Held));
  (*Copy)[0] = 4;
  Copy.reset();

  sycl::event Writer;
  {
    const sycl::host_accessor First(B, sycl::read_only),
        Second(B, sycl::read_only);
    doubleInto(Queue, B, A).wait();
    Writer = doubleInto(Queue, C, B);
    expect(!isComplete(Writer) && First[0] == 8 && Second[0] == 8);
  }
  Writer.wait();
  const sycl::host_accessor All(Whole);
  expect(std::vector<int>(All.begin(), All.end()) ==
         std::vector{16, 100, 50, 100});
}
