//===- cublas.cpp - cuBLAS between two kernels ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// One kernel fills two matrices, cuBLAS multiplies them, and another kernel
/// checks the product. The host waits only at the end. Build it with:
/// \code
///   clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda cublas.cpp
///       -I CUDA/include -L CUDA/lib64 -lcublas
/// \endcode
//===----------------------------------------------------------------------===//

#include <sycl/backend/cuda.hpp>

#include <cstdio>
#include <cublas_v2.h>
#include <stdexcept>

constexpr int Side = 512, Cells = Side * Side;

static void check(cublasStatus_t Status) {
  if (Status != CUBLAS_STATUS_SUCCESS)
    throw std::runtime_error(cublasGetStatusString(Status));
}

/// The callback runs at once, and adds its work to the queue's stream.
static sycl::event multiply(sycl::queue &Queue, cublasHandle_t Blas,
                            const float *A, const float *B, float *Product,
                            const sycl::event &After) {
  return Queue.submit([&](sycl::handler &Group) {
    Group.depends_on(After);
    Group.ext_codeplay_enqueue_native_command([=](sycl::interop_handle Native) {
      check(cublasSetStream(
          Blas, Native.get_native_queue<sycl::backend::ext_oneapi_cuda>()));
      const float One = 1, Zero = 0;
      check(cublasSgemm(Blas, CUBLAS_OP_N, CUBLAS_OP_N, Side, Side, Side, &One,
                        A, Side, B, Side, &Zero, Product, Side));
    });
  });
}

int main() try {
  sycl::queue Queue([](const sycl::device &Device) {
    return Device.get_backend() == sycl::backend::ext_oneapi_cuda ? 1 : -1;
  });
  // This also makes the context current, and cuBLAS binds to that.
  sycl::get_native<sycl::backend::ext_oneapi_cuda>(Queue.get_context());
  cublasHandle_t Blas = nullptr;
  check(cublasCreate(&Blas));
  float *A = sycl::malloc_device<float>(3 * std::size_t{Cells}, Queue);
  float *B = A + Cells, *Product = B + Cells;
  int *Right = sycl::malloc_shared<int>(1, Queue);
  *Right = 0;

  // The matrices are stored by columns.
  const sycl::event Filled = Queue.parallel_for(Cells, [=](int I) {
    const int Row = I % Side, Column = I / Side;
    A[I] = static_cast<float>(Row % 7);
    B[I] = static_cast<float>(Column % 5);
  });
  const sycl::event Multiplied = multiply(Queue, Blas, A, B, Product, Filled);
  Queue.parallel_for(Cells, Multiplied, sycl::reduction(Right, sycl::plus<>()),
                     [=](sycl::id<1> I, auto &Count) {
                       const auto Wanted = I % Side % 7 * (I / Side % 5) * Side;
                       Count += Product[I] == static_cast<float>(Wanted);
                     });
  Queue.wait_and_throw();

  std::printf("%d of %d cells are right\n", *Right, Cells);
  const bool IsRight = *Right == Cells;
  check(cublasDestroy(Blas));
  sycl::free(A, Queue);
  sycl::free(Right, Queue);
  return IsRight ? 0 : 1;
} catch (const std::exception &Problem) {
  std::fprintf(stderr, "%s\n", Problem.what());
  return 1;
}
