// Image accessors and samplers are taken apart at any depth, and their owners
// are refused.
// RUN: %clangxx -fsycl -fsycl-targets=spir64,nvptx64-nvidia-cuda,amd_gpu_gfx90a -O2 -c -o %t.o \
// RUN:   -Rsycl-kernel-params %s 2>&1 | FileCheck %s
// RUN: %sycl_verify -DOWNER %s
#include <sycl/sycl.hpp>

struct Source {
  sycl::sampler How;
  sycl::accessor<sycl::float4, 2, sycl::access_mode::read, sycl::target::image>
      From;
};

void launch(sycl::handler &H, Source In,
            sycl::sampled_image_accessor<sycl::float4, 3> Volume,
            sycl::float4 *Out) {
  // CHECK: integer In.How sycl::sampler
  // CHECK-NEXT: block In.How.modes sycl::image_sampler
  // CHECK-NEXT: pointer In.From
  // CHECK: block In.From.textures
  // CHECK: spir64: total {{.*}}In.From.textures
  H.single_task([=] { *Out = In.From.read(sycl::float2(1, 2), In.How); });

  // Only NVIDIA reads through textures, and so never from memory.
  // CHECK: pointer Volume sycl::sampled_image_accessor
  // CHECK: spir64: total {{.*}} dropped Volume.identity, Volume.textures
  // CHECK: nv{{.*}} dropped Volume, Volume.identity, Volume.has_sampler
  // CHECK: amd_gpu_gfx90a: total {{.*}} dropped Volume.identity, Volume.textures
  H.single_task([=] { *Out = Volume.read(*Out); });
}

#ifdef OWNER
void launch(sycl::handler &H, sycl::unsampled_image<2> Image) {
  // expected-error@+2 {{kernel cannot capture 'Image'}}
  // expected-note@+1 {{capture what the image's 'get_access' gives}}
  H.single_task([=] { (void)Image; });
}
#endif
