// A 32-bit index wraps around in memory that the runtime has never seen.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
#include <sycl/sycl.hpp>
#include <sys/mman.h>

int main(int One, char **) {
  constexpr std::size_t Size = std::size_t{1} << 32, Guard = 4096;
  auto *Bytes = static_cast<char *>(
      mmap(nullptr, Size + Guard, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (Bytes == MAP_FAILED)
    return 2;
  const unsigned First = -5 * One;
  sycl::queue()
      .parallel_for(
          128, [=](sycl::id<1> I) { Bytes[First + unsigned(I)] = char(I); })
      .wait();
  for (unsigned I = 0; I < 128; ++I)
    if (Bytes[First + I] != char(I) || Bytes[Size + I] != 0)
      return 1;
}
