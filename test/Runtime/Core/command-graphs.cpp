// Random command graphs give what running each command in turn would.
// RUN: %compile %s -o %t
// RUN: env LD_LIBRARY_PATH=%build/test/mock-drivers:$LD_LIBRARY_PATH %t 1 40 > /dev/null
#include "expect.h"
#include "native-copy.h"
#include <deque>
#include <random>

namespace experimental = sycl::ext::oneapi::experimental;

// The graphs mix all devices of the machine, so data move between them. The
// mock of CUDA's driver is one, which copies and fills but runs no kernel.
constexpr std::size_t Length = 32, BufferCount = 4;
using Buffer = sycl::buffer<unsigned>;

static unsigned mix(unsigned Old, unsigned Input, unsigned Salt) {
  return (Old ^ Old >> 7) * 2654435761U + Input * 31 + Salt;
}

/// A buffer or sub-buffer, and its elements in the model.
struct View {
  Buffer Data;
  unsigned *Model;
};

/// A command, and its effect on the model.
struct Operation {
  std::function<void(sycl::handler &)> Build;
  std::function<void()> Simulate;
};

class Trial {
public:
  Trial(unsigned Seed, std::vector<sycl::queue> &Queues)
      : Random(Seed), Queues(Queues) {
    for (std::size_t B = 0; B < BufferCount; ++B) {
      for (std::size_t I = 0; I < Length; ++I)
        Results[B][I] = Model[B][I] = Random();
      Buffer Whole(Results[B], Length);
      Views[B].push_back({Whole, Model[B]});
      for (const std::size_t Start : {0, 8, 16})
        Views[B].push_back({Buffer(Whole, Start, 16), Model[B] + Start});
    }
  }

  void run() {
    for (int Count = 0; Count < 150; ++Count)
      step();
    openGates();
    for (std::vector<View> &Each : Views)
      Each.clear();
    expect(std::memcmp(Results, Model, sizeof(Model)) == 0);
    sycl::event::wait_and_throw(Events);
    expect(Counter == ModelCounter);
  }

private:
  std::size_t below(std::size_t Limit) { return Random() % Limit; }

  void openGates() {
    for (; !Gates.empty(); Gates.pop_front())
      Gates.front().open();
  }

  template <class Function> void submit(sycl::queue &Queue, Function Build) {
    Events.push_back(Queue.submit([&](sycl::handler &H) {
      if (!Events.empty() && below(3) == 0)
        H.depends_on(Events[below(Events.size())]);
      Build(H);
    }));
  }

  void step() {
    sycl::queue &Queue = Queues[below(Queues.size())];
    switch (below(16)) {
    case 0:
      return useOnHost(Views[below(BufferCount)][below(4)], Random());
    case 1:
      if (Gates.size() < 3)
        Events.push_back(Gates.emplace_back(Queue).event());
      return;
    case 2:
      return count(Queue);
    case 3:
      return replayGraph(Queue);
    case 4:
      if (Gates.empty() && !Events.empty())
        Events[below(Events.size())].wait();
      return;
    default:
      const Operation Next = draw(Queue);
      Next.Simulate();
      return submit(Queue, Next.Build);
    }
  }

  /// Nothing but an event or a barrier orders these.
  void count(sycl::queue &Queue) {
    const unsigned Salt = Random();
    const bool UsesBarrier = below(2) == 0;
    ModelCounter = mix(ModelCounter, 0, Salt);
    if (UsesBarrier && LastCounter == &Queue)
      Queue.ext_oneapi_submit_barrier();
    else if (UsesBarrier)
      Queue.ext_oneapi_submit_barrier({LastCount});
    submit(Queue, [&](sycl::handler &H) {
      if (!UsesBarrier)
        H.depends_on(LastCount);
      H.host_task([this, Salt] { Counter = mix(Counter, 0, Salt); });
    });
    LastCount = Events.back();
    LastCounter = &Queue;
  }

  /// The graph is destroyed while its launches may still be held back.
  void replayGraph(sycl::queue &Queue) {
    experimental::command_graph Graph(
        Queue, experimental::property::graph::assume_buffer_outlives_graph());
    const bool Records = below(2) == 0;
    if (Records)
      Graph.begin_recording(Queue);
    std::vector<Operation> Nodes(1 + below(6));
    for (Operation &Each : Nodes) {
      Each = draw(Queue);
      if (Records)
        Queue.submit(Each.Build);
      else
        Graph.add(Each.Build);
    }
    Graph.end_recording();
    const auto Executable = Graph.finalize();
    for (std::size_t Round = 1 + below(3); Round-- > 0;) {
      for (const Operation &Each : Nodes)
        Each.Simulate();
      submit(Queue, [&](sycl::handler &H) { H.ext_oneapi_graph(Executable); });
    }
  }

  Operation draw(const sycl::queue &Queue) {
    const std::size_t Written = below(BufferCount);
    View &To = Views[Written][below(4)];
    View &From =
        Views[(Written + 1 + below(BufferCount - 1)) % BufferCount][below(4)];
    const std::size_t Size = std::min(To.Data.size(), From.Data.size());
    const unsigned Salt = Random();
    const auto CopyModel = [&, Size] {
      std::copy_n(From.Model, Size, To.Model);
    };
    const std::size_t Kind = below(8);
    if (Kind == 0)
      return {[&, Salt](sycl::handler &H) {
                H.fill(To.Data.get_access(H, sycl::write_only, sycl::no_init),
                       Salt);
              },
              [&, Salt] { std::fill_n(To.Model, To.Data.size(), Salt); }};
    if (Kind == 1)
      return {[&, Size](sycl::handler &H) {
                H.copy(sycl::accessor(From.Data, H, Size, sycl::read_only),
                       sycl::accessor(To.Data, H, Size, sycl::write_only,
                                      sycl::no_init));
              },
              CopyModel};
    if (Kind <= 3 && canCopyNatively(Queue))
      return {[&, Size, Kind](sycl::handler &H) {
                const sycl::accessor Out(To.Data, H);
                const sycl::accessor In(From.Data, H, sycl::read_only);
                const auto Copy = [=](const sycl::interop_handle &Native) {
                  copyNatively(Native, In, Out, Size * sizeof(unsigned));
                };
                if (Kind == 2)
                  H.host_task(Copy);
                else
                  H.ext_codeplay_enqueue_native_command(Copy);
              },
              CopyModel};
    return combine(To, From, Size, Salt,
                   Kind == 4 || !sycl::is_compatible(sycl::get_kernel_ids(),
                                                     Queue.get_device()));
  }

  void useOnHost(View &Target, unsigned Salt) {
    if (below(3) != 0)
      return;
    openGates();
    const sycl::host_accessor Values(Target.Data);
    expect(std::equal(Values.begin(), Values.end(), Target.Model));
    Values[0] = Target.Model[0] = Salt;
  }

  static Operation combine(View &To, View &From, std::size_t Size,
                           unsigned Salt, bool OnHost) {
    const auto Simulate = [&, Size, Salt] {
      for (std::size_t I = 0; I < Size; ++I)
        To.Model[I] = mix(To.Model[I], From.Model[I], Salt);
    };
    if (OnHost)
      return {
          [&, Size, Salt](sycl::handler &H) {
            const sycl::accessor Out(To.Data, H, sycl::read_write_host_task);
            const sycl::accessor In(From.Data, H, sycl::read_only_host_task);
            H.host_task([=] {
              for (std::size_t I = 0; I < Size; ++I)
                Out[I] = mix(Out[I], In[I], Salt);
            });
          },
          Simulate};
    return {[&, Size, Salt](sycl::handler &H) {
              const sycl::accessor Out(To.Data, H);
              const sycl::accessor In(From.Data, H, sycl::read_only);
              H.parallel_for(Size, [=](sycl::id<1> I) {
                Out[I] = mix(Out[I], In[I], Salt);
              });
            },
            Simulate};
  }

  std::mt19937 Random;
  std::vector<sycl::queue> &Queues;
  unsigned Results[BufferCount][Length], Model[BufferCount][Length];
  std::vector<View> Views[BufferCount];
  std::deque<Gate> Gates;
  std::vector<sycl::event> Events;
  sycl::event LastCount;
  const sycl::queue *LastCounter = nullptr;
  unsigned Counter = 0, ModelCounter = 0;
};

// Usage: command-graphs FIRST-SEED LAST-SEED
int main(int, char **Arguments) {
  namespace property = sycl::property::queue;
  std::vector<sycl::queue> Queues;
  for (const sycl::device &Device : sycl::device::get_devices()) {
    Queues.emplace_back(Device);
    Queues.emplace_back(Device, property::in_order());
    Queues.emplace_back(Device, property::enable_profiling());
  }
  for (int Seed = std::atoi(Arguments[1]); Seed <= std::atoi(Arguments[2]);
       ++Seed) {
    std::fprintf(stderr, "seed %d\n", Seed);
    Trial(Seed, Queues).run();
  }
}
