// Prints a digest of a kernel's results for each value of a constant, and says
// whether the process has met the compiler. Usage: constants ITEMS
#include <fstream>
#include <sycl/sycl.hpp>
#include <sys/wait.h>

struct Weights {
  char Tag;
  float Values[3];
};
constexpr sycl::specialization_id<int> Steps{2};
constexpr sycl::specialization_id<Weights> Scale{Weights{'a', {1, 2, 3}}};
constexpr sycl::specialization_id<float> Unset{0.3F};

int main(int, char **Argv) {
  const std::size_t Count = std::stoul(Argv[1]);
  sycl::queue Queue;
  float *Out = sycl::malloc_shared<float>(Count, Queue);
  for (const int Given : {0, 7, 7}) {
    Queue
        .submit([&](sycl::handler &H) {
          if (Given) {
            H.set_specialization_constant<Steps>(Given);
            H.set_specialization_constant<Scale>({'b', {0.1F, 1.7F, 2}});
          }
          H.parallel_for(Count, [=](sycl::item<1> I, sycl::kernel_handler K) {
            const int Last = K.get_specialization_constant<Steps>();
            const Weights W = K.get_specialization_constant<Scale>();
            float Sum = K.get_specialization_constant<Unset>();
            const float X = float(I[0] % 1000) / W.Values[1];
            // Each term invites another way of folding.
            for (int Step = 0; Step < Last; ++Step)
              Sum = Sum * W.Values[0] + W.Values[Step % 3] * float(Step) +
                    sycl::sin(float(Step + 1)) + sycl::pow(X, W.Values[2]) +
                    sycl::native::exp2(W.Values[0] * float(Step));
            Out[I] = Sum + float(W.Tag);
          });
        })
        .wait();
    const std::string_view Bytes(reinterpret_cast<char *>(Out),
                                 Count * sizeof(float));
    std::printf("%.2f %zx\n", Out[0], std::hash<std::string_view>()(Bytes));
  }
  sycl::free(Out, Queue);

  if (Queue.get_backend() == sycl::backend::opencl)
    return 0;
  std::ifstream Maps("/proc/self/maps");
  for (std::string Line; std::getline(Maps, Line);)
    if (Line.find("libLLVM") != std::string::npos)
      std::puts("LLVM is loaded");
  if (wait(nullptr) != -1)
    std::puts("there is a child");
}
