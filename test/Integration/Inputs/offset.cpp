// Exports a device function, and has a static one of a name that is taken.
#include <sycl/sycl.hpp>

static int factor() { return 2; }
SYCL_EXTERNAL int offset(int X) { return X + factor(); }
