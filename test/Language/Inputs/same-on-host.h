// Runs a function in a kernel and on the host, and compares what it logs.
#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdio>

struct Log {
  struct Entry {
    long Integer;
    double Real, Tolerance;
    int Line;
  };

  template <class T>
  [[gnu::noinline]] void operator()(T Value, int Line = __builtin_LINE()) {
    if constexpr (std::is_floating_point_v<T>)
      Entries[Count++] = {0, Value, sizeof(T) == 4 ? 2e-5 : 1e-11, Line};
    else
      Entries[Count++] = {long(Value), 0, 0, Line};
  }
  /// Logs a digest of the elements, which are integers.
  template <class Range> void all(Range &&Values, int Line = __builtin_LINE()) {
    unsigned long Digest = 0;
    for (const auto &Value : Values)
      Digest = Digest * 131 + Value + 1;
    (*this)(Digest, Line);
  }

  int Count = 0;
  Entry Entries[400];
};

inline int Differences = 0;

/// \p Run takes the number of a work-item, and its log.
template <class Body> void sameOnHost(Body Run) {
  constexpr int Items = 37;
  static sycl::queue Queue;
  Log *Logs = sycl::malloc_shared<Log>(Items, Queue);
  Queue
      .parallel_for(Items,
                    [=](sycl::id<1> I) {
                      Logs[I].Count = 0;
                      Run(int(I), Logs[I]);
                    })
      .wait();
  for (int I = 0; I < Items && !Differences; ++I) {
    Log Host;
    Run(I, Host);
    Differences += Host.Count == 0 || Host.Count != Logs[I].Count;
    for (int N = 0; N < Host.Count; ++N) {
      const Log::Entry &Want = Host.Entries[N], &Got = Logs[I].Entries[N];
      if (Got.Integer == Want.Integer &&
          (Got.Real == Want.Real ||
           std::fabs(Got.Real - Want.Real) <=
               Want.Tolerance * (1 + std::fabs(Want.Real))))
        continue;
      std::printf(
          "line %d, work-item %d: %ld, %.17g, but on the host %ld, %.17g\n",
          Want.Line, I, Got.Integer, Got.Real, Want.Integer, Want.Real);
      ++Differences;
    }
  }
  sycl::free(Logs, Queue);
}
