// A copy between two buffers by the driver's own function.
#include <dlfcn.h>
#include <sycl/backend/cuda.hpp>
#include <sycl/backend/opencl.hpp>

inline bool canCopyNatively(const sycl::queue &Queue) {
  return Queue.get_backend() == sycl::backend::opencl ||
         Queue.get_backend() == sycl::backend::ext_oneapi_cuda;
}

/// The runtime has loaded the driver, which a test therefore need not link.
template <class Function>
Function *driverFunction(const char *Library, const char *Name) {
  return reinterpret_cast<Function *>(
      dlsym(dlopen(Library, RTLD_LAZY | RTLD_NOLOAD), Name));
}

template <class In, class Out>
void copyNatively(const sycl::interop_handle &Native, const In &From,
                  const Out &To, std::size_t Bytes) {
  constexpr auto CUDA = sycl::backend::ext_oneapi_cuda;
  const int Result =
      Native.get_backend() == CUDA
          ? driverFunction<int(CUdeviceptr, CUdeviceptr, std::size_t,
                               CUstream)>("libcuda.so.1", "cuMemcpyAsync")(
                Native.get_native_mem<CUDA>(To),
                Native.get_native_mem<CUDA>(From), Bytes,
                Native.get_native_queue<CUDA>())
          : driverFunction<decltype(clEnqueueCopyBuffer)>(
                "libOpenCL.so.1", "clEnqueueCopyBuffer")(
                Native.get_native_queue(), Native.get_native_mem(From)[0],
                Native.get_native_mem(To)[0], 0, 0, Bytes, 0, nullptr, nullptr);
  if (Result != 0)
    throw std::runtime_error("the driver refused a copy");
}
