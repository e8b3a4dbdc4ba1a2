// 2D copies and fills touch their rows, and nothing between them.
// RUN: %clangxx -fsycl -O1 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"
#include <random>

template <class Action> static bool isInvalid(Action Run) {
  try {
    Run();
  } catch (const sycl::exception &Error) {
    return Error.code() == sycl::errc::invalid;
  }
  return false;
}

int main() {
  constexpr std::size_t Count = 256;
  Fixture F;
  sycl::queue &Queue = F.Queue;
  long *Device = sycl::malloc_device<long>(Count, Queue);
  std::vector<long> Source(Count), Want(Count), Got(Count);
  std::iota(Source.begin(), Source.end(), 1);
  Queue.copy(Want.data(), Device, Count).wait();

  F.onHost([&](Check Expect) {
    std::mt19937 Random(1);
    for (int Round = 0; Round < 200; ++Round) {
      const std::size_t Width = Random() % 9, Height = Random() % 9;
      const std::size_t To = Width + Random() % 3, From = Width + Random() % 3;
      const std::size_t Skip = Random() % 100;
      constexpr std::size_t Size = sizeof(long);
      const long Pattern = Round % 4 == 2 ? Round * 0x10000001L : -1;
      long *Start = Device + Skip;
      if (Round % 4 == 0)
        Queue.ext_oneapi_copy2d(Source.data(), From, Start, To, Width, Height);
      else if (Round % 4 == 1)
        Queue.ext_oneapi_memcpy2d(Start, To * Size, Source.data(), From * Size,
                                  Width * Size, Height);
      else if (Round % 4 == 2)
        Queue.ext_oneapi_fill2d(Start, To, Pattern, Width, Height);
      else
        Queue.ext_oneapi_memset2d(Start, To * Size, 0xff, Width * Size, Height);
      for (std::size_t Row = 0; Row < Height; ++Row)
        for (std::size_t Column = 0; Column < Width; ++Column)
          Want[Skip + Row * To + Column] =
              Round % 4 < 2 ? Source[Row * From + Column] : Pattern;
      Queue.wait();
      Queue.copy(Device, Got.data(), Count).wait();
      Expect(Got == Want);
    }
    Expect(isInvalid([&] { Queue.ext_oneapi_memset2d(Device, 4, 0, 5, 2); }));
    Expect(isInvalid([&] { Queue.ext_oneapi_memset2d(nullptr, 8, 0, 5, 2); }));
    Expect(
        isInvalid([&] { Queue.ext_oneapi_fill2d(Device, Count, 0L, 1, 2); }));
    Expect(
        isInvalid([&] { Queue.ext_oneapi_memset2d(Device, ~0UL, 0, 1, 3); }));
  });
  sycl::free(Device, Queue);
}
