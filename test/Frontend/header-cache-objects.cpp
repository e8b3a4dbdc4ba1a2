// The object is the same whether the cache is empty, being filled or full.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = env SCYTHE_CACHE_DIR=%t/cache %clangxx -fsycl -c %s
// RUN: %{compile} -o parsed.o && not ls cache/llvmcache-*
// RUN: %{compile} -o cached.o && ls cache/llvmcache-*
// RUN: cmp parsed.o cached.o
#include <random>
#include <sycl/sycl.hpp>

// The header has instantiated some of these templates, and others not.
int main(int, char **Words) {
  const std::vector<float> Numbers(3);
  std::string Text("devices of ");
  Text += Words[0];
  const std::vector<sycl::device> Devices = sycl::device::get_devices();
  std::cout << Text + ": " << Devices.size() << Numbers.front() << '\n';
  sycl::queue().single_task([] {});
}
