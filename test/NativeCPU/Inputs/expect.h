#include <cstdio>
#include <cstdlib>

/// Ends the program unless Data[I] is Wanted(I) for every I below Count.
template <class T, class Function>
void expect(const char *What, const T *Data, std::size_t Count,
            Function Wanted) {
  for (std::size_t I = 0; I < Count; ++I)
    if (Data[I] != T(Wanted(I))) {
      std::printf("%s: element %zu is %g, not %g\n", What, I, double(Data[I]),
                  double(Wanted(I)));
      std::exit(1);
    }
}
