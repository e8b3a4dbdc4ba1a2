// Stands in for cuBLAS in examples/cublas.cpp. Its product is a fill on the
// stream that it was given, which the mock driver prints.
#include <cstddef>

struct CUstream_st;
extern "C" int cuMemsetD32Async(void *, unsigned, std::size_t, CUstream_st *);

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_FAILED };
enum cublasOperation_t { CUBLAS_OP_N };
using cublasHandle_t = CUstream_st **;

inline const char *cublasGetStatusString(cublasStatus_t) { return "failed"; }
inline cublasStatus_t cublasCreate(cublasHandle_t *Made) {
  return *Made = new CUstream_st *, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasDestroy(cublasHandle_t Handle) {
  return delete Handle, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetStream(cublasHandle_t Handle, CUstream_st *On) {
  return *Handle = On, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSgemm(cublasHandle_t Handle, cublasOperation_t,
                                  cublasOperation_t, int Rows, int Columns, int,
                                  const float *, const float *, int,
                                  const float *, int, const float *,
                                  float *Product, int) {
  return cuMemsetD32Async(Product, 0, std::size_t(Rows) * Columns, *Handle)
             ? CUBLAS_STATUS_FAILED
             : CUBLAS_STATUS_SUCCESS;
}
