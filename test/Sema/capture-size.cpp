// Past 4 MiB a capture is an error, and past 4 KiB it can be a warning.
// RUN: %sycl_verify %s -Wsycl-large-capture
#include <sycl/sycl.hpp>

template <int Size> struct Bytes {
  char Data[Size];
  void operator()() const {}
};

void launch(sycl::queue &Q, Bytes<4096> &Small, Bytes<4 << 20> &Most,
            Bytes<1 << 30> &TooMuch) {
  Q.single_task(Small);
  Q.single_task(Most); // expected-warning {{kernel captures 4194304 bytes}}
  // expected-error@+1 {{1073741824 bytes, which is more than the limit of}}
  Q.single_task(TooMuch);
}
