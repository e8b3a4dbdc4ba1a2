// A forked child, and exit in a signal handler, never hang.
// UNSUPPORTED: sanitizer
// RUN: %compile %s -o %t
// RUN: %on_cpu timeout 60 %t idle | FileCheck %s --check-prefix=IDLE
// RUN: %on_cpu timeout 60 %t busy | FileCheck %s --check-prefix=BUSY
// RUN: %if opencl %{ %on_opencl timeout 60 %t idle | FileCheck %s --check-prefix=DRIVER %}
// RUN: %each_device 'for i in $(seq 10); do timeout 60 %t signal || exit; done'
// IDLE: the child counted 100000
// BUSY: cannot use SYCL, because it was forked while the runtime was busy
// DRIVER: cannot use SYCL, because it was forked after a GPU or OpenCL driver
#include "expect.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

static int count(sycl::queue &Queue) {
  int Total = 0;
  {
    sycl::buffer Sum(&Total, sycl::range(1));
    Queue.submit([&](sycl::handler &Group) {
      Group.parallel_for(100000, sycl::reduction(Sum, Group, sycl::plus<>()),
                         [](sycl::id<1>, auto &Each) { ++Each; });
    });
    Queue.submit([](sycl::handler &Group) { Group.host_task([] {}); }).wait();
  }
  return Total;
}

static void countInChild(sycl::queue &Queue) {
  if (const pid_t Child = fork()) {
    int Status = -1;
    expect(waitpid(Child, &Status, 0) == Child && Status == 0);
    return;
  }
  try {
    std::printf("the child counted %d\n", count(Queue));
  } catch (const sycl::exception &Problem) {
    std::puts(Problem.what());
  }
  std::exit(0);
}

int main(int, char **Arguments) {
  const std::string Mode = Arguments[1];
  static sycl::queue Queue;
  expect(count(Queue) == 100000);
  if (Mode == "signal") {
    // NOLINTNEXTLINE(bugprone-signal-handler): programs do this.
    std::signal(SIGALRM, [](int) { std::exit(0); });
    ualarm(1000 + getpid() % 1000, 0);
    for (;;)
      Queue.single_task([] {}).wait();
  }
  std::optional<Gate> Held;
  if (Mode == "busy")
    Held.emplace(Queue);
  countInChild(Queue);
  if (Held)
    Held->open();
  expect(count(Queue) == 100000);
}
