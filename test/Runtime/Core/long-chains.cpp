// A million dependent commands run and are freed on a 256 KiB stack.
// RUN: %compile %s -o %t && %on_cpu %t 1000000
// RUN: %if opencl %{ %on_opencl %t 10000 %}
#include "expect.h"
#include <pthread.h>
#include <unistd.h>

static int Length;

static long residentMiB() {
  long Total = 0, Resident = 0;
  std::ifstream("/proc/self/statm") >> Total >> Resident;
  return Resident * sysconf(_SC_PAGESIZE) >> 20;
}

static void chainEvents(sycl::queue &Queue, bool HeldBack) {
  int *Next = sycl::malloc_device<int>(1, Queue);
  Gate Start(Queue);
  if (!HeldBack)
    Start.open();
  sycl::event Last = Queue.memset(Next, 0, sizeof(int), Start.event());
  for (int I = 0; I < Length; ++I)
    Last = Queue.single_task(Last, [=] { *Next += *Next == I; });
  if (HeldBack) {
    expect(!isComplete(Last));
    Start.open();
  }
  int Count = 0;
  Queue.copy(Next, &Count, 1, Last).wait();
  expect(Count == Length);
  sycl::free(Next, Queue);
}

static void chainThroughBuffer(sycl::queue &Queue, bool HeldBack) {
  sycl::buffer<int> Count(1);
  std::optional<sycl::host_accessor<int>> Hold(Count);
  (*Hold)[0] = 0;
  if (!HeldBack)
    Hold.reset();
  for (int I = 0; I < Length; ++I)
    Queue.submit([&](sycl::handler &Group) {
      const sycl::accessor Next(Count, Group);
      Group.single_task([=] { Next[0] += Next[0] == I; });
    });
  Hold.reset();
  expect(sycl::host_accessor(Count)[0] == Length);
}

static void *runChains(void *) {
  sycl::queue Queue;
  chainThroughBuffer(Queue, false);
  [[maybe_unused]] const long Before = residentMiB();
  chainEvents(Queue, false);
  chainEvents(Queue, true);
  chainThroughBuffer(Queue, true);
#ifndef SANITIZED
  expect(residentMiB() < Before + 64);
#endif
  return nullptr;
}

int main(int, char **Arguments) {
  Length = std::atoi(Arguments[1]);
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
#ifdef SANITIZED
  Length /= 50;
#else
  expect(pthread_attr_setstacksize(&Attributes, 256 << 10) == 0);
#endif
  pthread_t Thread;
  expect(pthread_create(&Thread, &Attributes, runChains, nullptr) == 0);
  pthread_join(Thread, nullptr);
}
