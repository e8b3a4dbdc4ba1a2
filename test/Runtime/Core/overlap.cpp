// Independent commands run at once, and a wait covers only what it names.
// RUN: %compile %s -o %t && %on_cpu timeout 60 %t
#include "expect.h"
#include <mutex>

using Flag = sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                              sycl::memory_scope::system>;

static sycl::event awaitFlag(sycl::queue &Queue, int *Cell) {
  return Queue.single_task([=] {
    while (Flag(*Cell).load() == 0)
      ;
  });
}

static sycl::event raiseFlag(sycl::queue &Queue, int *Cell,
                             const sycl::event &After = {}) {
  return Queue.single_task(After, [=] { Flag(*Cell).store(1); });
}

static void laterKernelFreesEarlierOne(sycl::queue &A, sycl::queue &B,
                                       int *Cell) {
  *Cell = 0;
  const sycl::event Waiting = awaitFlag(A, Cell);
  raiseFlag(B, Cell).wait();
  sycl::event(Waiting).wait();
}

static void eventCoversItsCommandAlone(sycl::queue &A, sycl::queue &B,
                                       int *Cells) {
  Cells[0] = Cells[1] = 0;
  sycl::event Short = raiseFlag(A, Cells + 1);
  const sycl::event Long = awaitFlag(A, Cells);
  Short.wait();
  expect(Cells[1] == 1 && !isComplete(Long));
  raiseFlag(B, Cells, Short);
  A.wait();
  B.wait();
}

static void nestHostTasks(sycl::queue &Queue, int Depth, int &Reached) {
  Reached = Depth;
  if (Depth < 400)
    Queue
        .submit([&](sycl::handler &Group) {
          Group.host_task([&] { nestHostTasks(Queue, Depth + 1, Reached); });
        })
        .wait();
}

static void barrierOrdersAllStreams(sycl::queue &Queue, int *Cells) {
  std::fill_n(Cells, 41, 0);
  Gate Held(Queue);
  for (int I = 0; I < 40; ++I)
    raiseFlag(Queue, Cells + I, I % 2 ? Held.event() : sycl::event());
  Queue.ext_oneapi_submit_barrier();
  sycl::event Sum = Queue.single_task([=] {
    for (int I = 0; I < 40; ++I)
      Cells[40] += Cells[I];
  });
  expect(!isComplete(Sum));
  Held.open();
  Sum.wait();
  expect(Cells[40] == 40);
}

static void mutexIsHeldForEachCommand(sycl::queue &Queue) {
  std::mutex Lock;
  int Value = 1;
  {
    sycl::buffer Data(&Value, sycl::range(1),
                      {sycl::property::buffer::use_mutex(Lock)});
    std::unique_lock Guard(Lock);
    sycl::event Doubled = Queue.submit([&](sycl::handler &Group) {
      const sycl::accessor Cell(Data, Group);
      Group.single_task([=] { Cell[0] *= 2; });
    });
    Value = 21;
    Guard.unlock();
    Doubled.wait();
    Guard.lock();
    expect(Value == 42);
  }
}

int main() {
  const sycl::property::queue::in_order InOrder;
  sycl::queue Queue, First(InOrder), Second(InOrder);
  int *Cells = sycl::malloc_shared<int>(41, Queue);
  laterKernelFreesEarlierOne(Queue, Queue, Cells);
  laterKernelFreesEarlierOne(First, Second, Cells);
  eventCoversItsCommandAlone(Queue, Second, Cells);
  eventCoversItsCommandAlone(First, Second, Cells);
  int Reached = 0;
  nestHostTasks(Queue, 0, Reached);
  expect(Reached == 400);
  barrierOrdersAllStreams(Queue, Cells);
  mutexIsHeldForEachCommand(Queue);
  sycl::free(Cells, Queue);
}
