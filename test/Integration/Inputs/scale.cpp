// Exports a device function, which calls one of another file.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL int offset(int X);
static int factor() { return 10; }
SYCL_EXTERNAL int scale(int X) { return offset(X * factor()); }
