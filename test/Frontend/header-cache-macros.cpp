// With the cache, a macro of the command line ends as the headers leave it.
// RUN: rm -rf %t
// RUN: env SCYTHE_CACHE_DIR=%t %clangxx -fsycl -fsyntax-only -Werror -D_XOPEN_SOURCE=600 -DNDEBUG -DOWN=3 -DN=4 -DK=5 %s
// RUN: env SCYTHE_CACHE_DIR=%t %clangxx -fsycl -fsyntax-only -Werror -D_XOPEN_SOURCE=600 -DNDEBUG -DOWN=3 %s %s
#include <sycl/sycl.hpp>

#ifdef __SCYTHE__
static_assert(_XOPEN_SOURCE >= 700 && NDEBUG == 1 && OWN == 3);
#endif
