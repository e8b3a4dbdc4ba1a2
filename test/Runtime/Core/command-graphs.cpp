// Random command graphs give what running each command in turn would.
// RUN: %compile %s -o %t && %t 1 40
#include "expect.h"
#include <deque>
#include <random>

// The graphs mix all devices of the machine, so data move between them.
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

  template <class Function> void submit(Function Build) {
    Events.push_back(Queues[below(Queues.size())].submit([&](sycl::handler &H) {
      if (!Events.empty() && below(3) == 0)
        H.depends_on(Events[below(Events.size())]);
      Build(H);
    }));
  }

  void step() {
    const std::size_t Written = below(BufferCount);
    View &To = Views[Written][below(4)];
    View &From =
        Views[(Written + 1 + below(BufferCount - 1)) % BufferCount][below(4)];
    const std::size_t Size = std::min(To.Data.size(), From.Data.size());
    const unsigned Salt = Random();
    switch (below(12)) {
    case 0:
      std::fill_n(To.Model, To.Data.size(), Salt);
      return submit([&](sycl::handler &H) {
        H.fill(sycl::accessor(To.Data, H, sycl::write_only, sycl::no_init),
               Salt);
      });
    case 1:
      std::copy_n(From.Model, Size, To.Model);
      return submit([&](sycl::handler &H) {
        H.copy(
            sycl::accessor(From.Data, H, Size, sycl::read_only),
            sycl::accessor(To.Data, H, Size, sycl::write_only, sycl::no_init));
      });
    case 2:
      return useOnHost(To, Salt);
    case 3:
      if (Gates.size() < 3)
        Events.push_back(
            Gates.emplace_back(Queues[below(Queues.size())]).event());
      return;
    case 4:
      // Nothing but an event orders these.
      ModelCounter = mix(ModelCounter, 0, Salt);
      submit([&](sycl::handler &H) {
        H.depends_on(LastCount);
        H.host_task([this, Salt] { Counter = mix(Counter, 0, Salt); });
      });
      LastCount = Events.back();
      return;
    default:
      return combine(To, From, Size, Salt);
    }
  }

  void useOnHost(View &Target, unsigned Salt) {
    if (below(3) != 0)
      return;
    openGates();
    const sycl::host_accessor Values(Target.Data);
    expect(std::equal(Values.begin(), Values.end(), Target.Model));
    Values[0] = Target.Model[0] = Salt;
  }

  void combine(View &To, View &From, std::size_t Size, unsigned Salt) {
    for (std::size_t I = 0; I < Size; ++I)
      To.Model[I] = mix(To.Model[I], From.Model[I], Salt);
    if (below(4) == 0)
      return submit([&](sycl::handler &H) {
        const sycl::accessor Out(To.Data, H, sycl::read_write_host_task);
        const sycl::accessor In(From.Data, H, sycl::read_only_host_task);
        H.host_task([=] {
          for (std::size_t I = 0; I < Size; ++I)
            Out[I] = mix(Out[I], In[I], Salt);
        });
      });
    submit([&](sycl::handler &H) {
      const sycl::accessor Out(To.Data, H);
      const sycl::accessor In(From.Data, H, sycl::read_only);
      H.parallel_for(Size,
                     [=](sycl::id<1> I) { Out[I] = mix(Out[I], In[I], Salt); });
    });
  }

  std::mt19937 Random;
  std::vector<sycl::queue> &Queues;
  unsigned Results[BufferCount][Length], Model[BufferCount][Length];
  std::vector<View> Views[BufferCount];
  std::deque<Gate> Gates;
  std::vector<sycl::event> Events;
  sycl::event LastCount;
  unsigned Counter = 0, ModelCounter = 0;
};

// Usage: command-graphs FIRST-SEED LAST-SEED
int main(int, char **Arguments) {
  namespace property = sycl::property::queue;
  std::vector<sycl::queue> Queues;
  for (const sycl::device &Device : sycl::device::get_devices()) {
    if (!sycl::is_compatible(sycl::get_kernel_ids(), Device))
      continue;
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
