// The arithmetic of SSE and AVX gives the host's result in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -msse4.2 -fsycl-targets=native_cpu,spir64,nvidia_gpu_sm_90,amd_gpu_gfx90a %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -march=native -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
// RUN: not %clangxx -fsycl -std=c++20 -msse4.2 -DREFUSED -c %s -o %t.o 2>&1 | FileCheck %s
#include "Inputs/same-on-host.h"

#include <array>
#include <bit>
#include <immintrin.h>

template <class Vector> static auto bits(Vector V) {
  return std::bit_cast<std::array<unsigned, sizeof V / 4>>(V);
}

#ifdef __SSE4_2__
static void sse(int I, Log &L) {
  const __m128 A = _mm_setr_ps(I - 17.5F, 2.5F, I * -0.25F - 1, 3e9F);
  const __m128 B = _mm_setr_ps(4, I / 2.F, -3, 8);
  const __m128d D = _mm_setr_pd(I - 9.5, 7.625), E = _mm_setr_pd(1, I);
  const __m128i N = _mm_setr_epi32(I * 3001, -I, 70000, -129);
  L.all(bits(_mm_min_ps(A, B)));
  L.all(bits(_mm_max_ss(A, B)));
  L.all(bits(_mm_max_pd(D, E)));
  L.all(bits(_mm_min_ps(_mm_set1_ps(NAN), B)));
  L.all(bits(_mm_hadd_ps(A, B)));
  L.all(bits(_mm_hsub_pd(D, E)));
  L.all(bits(_mm_hadd_epi32(N, _mm_abs_epi32(N))));
  L.all(bits(_mm_addsub_ps(A, B)));
  L.all(bits(_mm_round_ps(A, _MM_FROUND_TO_NEAREST_INT)));
  L.all(bits(_mm_floor_ss(B, A)));
  L.all(bits(_mm_ceil_pd(D)));
  L.all(bits(_mm_cmplt_ps(A, B)));
  L.all(bits(_mm_cmpge_sd(D, E)));
  L.all(bits(_mm_cvtps_epi32(A)));
  L.all(bits(_mm_cvttpd_epi32(D)));
  L.all(bits(_mm_cvtpd_ps(D)));
  L.all(bits(_mm_cvtsd_ss(A, D)));
  L.all(bits(_mm_slli_epi32(N, I)));
  L.all(bits(_mm_srai_epi16(N, I)));
  L.all(bits(_mm_srl_epi64(N, _mm_cvtsi32_si128(2 * I))));
  L.all(bits(_mm_packs_epi32(N, _mm_slli_epi32(N, 3))));
  L.all(bits(_mm_packus_epi16(N, N)));
  L.all(bits(_mm_shuffle_epi8(_mm_castps_si128(A), N)));
  L.all(bits(_mm_blendv_ps(A, B, A)));
  L.all(bits(_mm_dp_ps(A, B, 0x75)));
  L(_mm_movemask_ps(A));
  L(_mm_movemask_epi8(N));
  L(_mm_cvtss_si32(A));
  L(_mm_comilt_ss(A, B));
  L(int(_mm_cvtss_f32(_mm_rsqrt_ps(B)) * 100 + 0.5F));

  // As libraries write them, to keep the order of the operands.
  __m128 Least = B;
  asm("minps %[other], %[least]" : [least] "+x"(Least) : [other] "x"(A));
  asm("" : "+x"(Least));
  asm("# a remark");
  L.all(bits(Least));
#ifdef REFUSED
  // CHECK: x86-intrinsics.cpp:[[#@LINE+1]]:{{.*}} device code cannot use the x86 instruction 'sse42.crc32.32.8'
  L(_mm_crc32_u8(I, 1));
#endif
}
#endif

#ifdef __AVX2__
static void avx(int I, Log &L) {
  const __m256 A = _mm256_setr_ps(I - 17.5F, 2.5F, -1, 3, I, 6, -7.5F, 8);
  const __m256 B = _mm256_set1_ps(I / 4.F + 1);
  const __m256i N = _mm256_setr_epi32(I, 7, 2, I / 3, 40, 1, 5, 3);
  L.all(bits(_mm256_max_ps(A, B)));
  L.all(bits(_mm256_hadd_ps(A, B)));
  L.all(bits(_mm256_cmp_ps(A, B, _CMP_NGE_UQ)));
  L.all(bits(_mm256_cvttps_epi32(A)));
  L.all(bits(_mm256_permutevar_ps(A, N)));
  L.all(bits(_mm256_permutevar8x32_ps(A, N)));
  L.all(bits(_mm256_sllv_epi32(N, N)));
  L.all(bits(_mm256_packus_epi32(N, _mm256_castps_si256(A))));
  L.all(bits(_mm256_fmaddsub_ps(A, B, A)));
  L.all(bits(_mm256_dp_ps(A, B, 0xF1)));
}
#endif

int main() {
#ifdef __SSE4_2__
  sameOnHost([](int I, Log &L) { sse(I, L); });
#endif
#ifdef __AVX2__
  sameOnHost([](int I, Log &L) { avx(I, L); });
#endif
  return Differences != 0;
}
