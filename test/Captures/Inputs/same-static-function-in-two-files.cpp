// Second file of same-static-function-in-two-files.
#include <sycl/sycl.hpp>

inline void common(sycl::queue &Q, sycl::buffer<int> &B, int Slot, int N) {
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Out(B, H, sycl::write_only);
    H.single_task([=] { Out[Slot] = N * N; });
  });
}
static void launch(sycl::queue &Q, sycl::buffer<int> &B, int N) {
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Out(B, H, sycl::write_only);
    H.single_task([=] { Out[1] = N + 200; });
  });
}
void otherFile(sycl::queue &Q, sycl::buffer<int> &B, int N) {
  launch(Q, B, N);
  common(Q, B, 3, N + 3);
}
